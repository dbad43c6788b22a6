import { useEffect, useState } from "preact/hooks";

interface Reply<T> {
  answer?: T;
  refusal?: string;
}

/** Asks again whenever `inputs` change and then rest for `pauseMs`. Meanwhile the last reply stands, as `stale`. */
export function useAnswer<T>(question: () => Promise<T>, inputs: unknown[], pauseMs = 0) {
  const [last, setLast] = useState<{ inputs: unknown[]; reply: Reply<T> }>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const reply = await question().then(
        (answer) => ({ answer }),
        (error: Error) => ({ refusal: error.message }),
      );
      if (wanted) setLast({ inputs, reply });
    }, pauseMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return { ...last?.reply, stale: !last?.inputs.every((input, index) => input === inputs[index]) };
}
