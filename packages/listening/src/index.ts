// Starts and stops the HTTP server of a command.
export { close, listen, parseListen } from './listening.ts'
