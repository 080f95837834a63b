export const dynamic = 'force-dynamic'

export default function Page(): never {
  throw new Error('This page is broken, so that you can see an alert.')
}
