"""The report for a terminal."""

from auditor.core.report import Report


def render(report: Report) -> str:
    lines = []
    for f in report.findings:
        lines += [f"{f.verdict}[{f.rule}]: {f.message}", f"  --> {f.file}:{f.line}:{f.column}"]
        if f.excerpt:
            lines += [f"   | {f.excerpt}", f"   | {' ' * ((f.column or 1) - 1)}{'^' * (f.width or 1)} {f.label}"]
        lines += [f"   = {f.clause}", f"   = help: {f.help}", ""]
    lines += [f"not checked: {rule}: {reason}" for rule, reason in report.not_checked]
    return "\n".join([*lines, str(report.counts), ""])
