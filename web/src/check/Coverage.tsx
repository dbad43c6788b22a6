import type { Outcome } from "../bridge";
import { Prose } from "../parts";

/** What a verdict is worth. */
export function Coverage({ outcome }: { outcome: Outcome }) {
  return outcome.coverage.map(({ label, text }) => (
    <p class="coverage">
      <strong>{label}: </strong>
      <Prose text={text} />
    </p>
  ));
}
