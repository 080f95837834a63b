// npm run demo:dashboard [-- FLAGS]: the dashboard on an invented month, with no network.
import { recordSample } from './history.ts'

console.error('The month is invented, and its DNS and lists are simulated. Ctrl+C ends it.')
const botvouch = await recordSample(31)
await botvouch('dashboard', '--sitemap', 'sitemap.txt', '--rules', 'rules.json', ...process.argv.slice(2))
