export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs two measurements back to back, in turn first, and gives the median of each and of their ratios. */
export async function paired(subject, baseline, { rounds = 31, warmUps = 5 } = {}) {
  const pairs = []
  for (let round = -warmUps; round < rounds; round++) {
    const pair = round % 2 ? [await subject(), await baseline()] : [await baseline(), await subject()].reverse()
    if (round >= 0) pairs.push(pair)
  }
  return {
    ratio: median(pairs.map(([a, b]) => a / b)),
    subject: median(pairs.map(([a]) => a)),
    baseline: median(pairs.map(([, b]) => b)),
  }
}

export function report(work, figure, goal = '', detail = '') {
  console.log(`${work.padEnd(52)}${String(figure).padStart(8)}  ${goal.padEnd(8)}  ${detail}`.trimEnd())
}
