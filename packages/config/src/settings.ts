import type { AdapterOptions } from '../../core/src/gate/index.ts'

/** What a settings file gives. Every adapter takes it. */
export interface Settings
  extends Omit<
    AdapterOptions<never>,
    'ip' | 'allow' | 'onVisit' | 'onVerdict' | 'history' | 'onWarning' | 'store' | 'verifier'
  > {
  allow?: string | string[] | undefined
}
