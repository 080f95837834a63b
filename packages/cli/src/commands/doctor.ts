import { type DoctorOptions, runDoctor } from '../../../doctor/src/index.ts'
import { print } from '../../../terminal/src/index.ts'

export async function doctor(target: string, flags: DoctorOptions): Promise<void> {
  const { text, ok } = await runDoctor(target, flags)
  print(text)
  process.exitCode = ok ? 0 : 1
}
