// Tests a live site's set-up from outside.
export { type DoctorOptions, runDoctor } from './doctor.ts'
