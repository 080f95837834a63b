// Gathers the evidence on a claim, and gives the verdict.

export { type BatchVerifier, createBatchVerifier, type ListEvidence } from './batch.ts'
export { explain } from './explain.ts'
export { createDnsCheck } from './health.ts'
export { isVerified, registerCrawlers } from './is-verified.ts'
export { Judge } from './judge.ts'
export { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS, VERIFIER_KEYS, type VerifierOptions } from './options.ts'
export { compileSettings } from './settings.ts'
export {
  type LoadedDirectory,
  proofOf,
  type ReadHeader,
  SIGNATURE_AGENT_HEADER,
  type Signature,
  type SignatureProof,
  type Signatures,
  type SignedRequest,
  toSignatures,
} from './signature-proof.ts'
export { type SignedClaim, signedClaim, signedVerdict } from './signed-verdict.ts'
export { type ClaimedVerdict, type SpoofedReason, UNCLAIMED, type UnverifiableReason, type Verdict } from './verdict.ts'
export { createVerifier, judgeOf, type Stats, type Verifier, verifierOf } from './verifier.ts'
