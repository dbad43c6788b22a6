import type { Outcome } from "../bridge";

const IN_PAGE = {
  "--map": "drop the map's .xml or .zip file on this page",
  "--rules": "drop the pack's file on this page, or choose it under “Rules and options”",
  "--set": "change the setting under “House rules”",
  "--all": "tick “Check the earlier save too” under “Rules and options”",
  "--turn": "see “Only turn” under “Rules and options”",
};

/** The report is the command line's, word for word. This tells what to do where it names an option. */
export function OptionsInPage({ outcome }: { outcome: Outcome }) {
  const said = [...outcome.notChecked, ...outcome.marks.flatMap((mark) => [mark.message, ...mark.notes])].join("\n");
  const named = Object.entries(IN_PAGE).filter(([option]) => said.includes(option));
  if (!named.length) return null;
  return (
    <ul class="soft">
      {named.map(([option, advice]) => (
        <li>
          Where it says <code>{option}</code>, {advice}.
        </li>
      ))}
    </ul>
  );
}
