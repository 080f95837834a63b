export { register } from 'botvouch/next/instrumentation'
