// botvouch/next/config
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative } from 'node:path'

/** The parts of Next.js's config that botvouch adds to. */
interface NextSettings {
  serverExternalPackages?: string[] | undefined
  outputFileTracingIncludes?: Record<string, string[]> | undefined
}

type ConfigFunction<Config> = (...args: never[]) => Config | Promise<Config>

/** A history loads one of these in a thread, where Next.js's tracing does not look. */
const DRIVERS = ['pg', '@photostructure/sqlite']

/**
 * Keeps botvouch outside Next.js's bundles, and makes a build carry the files that it reads while it runs.
 *
 * @example export default withBotvouch(nextConfig)
 */
export function withBotvouch<Config extends object = object>(config: Config = {} as Config): Config {
  if (typeof config === 'function')
    return (async (...args: never[]) => withBotvouch(await (config as ConfigFunction<object>)(...args))) as Config
  const { serverExternalPackages = [], outputFileTracingIncludes = {} } = config as NextSettings
  return {
    ...config,
    serverExternalPackages: [...new Set([...serverExternalPackages, 'botvouch'])],
    outputFileTracingIncludes: {
      ...outputFileTracingIncludes,
      '**': [...(outputFileTracingIncludes['**'] ?? []), ...filesToCarry(process.cwd())],
    },
  }
}

function filesToCarry(project: string): string[] {
  const folders = new Set<string>()
  function addPackage(name: string, from: string): void {
    const places = createRequire(join(from, 'package.json')).resolve.paths(name) ?? []
    const folder = places.map((place) => join(place, name)).find((path) => existsSync(join(path, 'package.json')))
    if (!folder || folders.has(folder)) return
    folders.add(folder)
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    for (const dependency of Object.keys(dependencies)) addPackage(dependency, realpathSync(folder))
  }
  for (const name of ['botvouch', ...DRIVERS]) addPackage(name, project)
  const patterns = [...folders].map((folder) => join(realpathSync(folder), '**', '*'))
  return [...patterns, ...settingsFilesIn(project)].map((path) => `./${relative(project, path).replaceAll('\\', '/')}`)
}

/** The settings file, and the files beside it that it names, such as a robots.txt. */
function settingsFilesIn(project: string): string[] {
  const path = join(project, 'botvouch.yaml')
  if (!existsSync(path)) return []
  const named = [...readFileSync(path, 'utf8').matchAll(/\b(?:file|snapshot)["']?:\s*["']?([^\s"',}#]+)/g)]
  return [path, ...named.map(([, file]) => join(dirname(path), file as string)).filter(existsSync)]
}
