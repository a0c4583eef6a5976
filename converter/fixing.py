"""`lint --fix`: lint, write, and lint again, until nothing more can be fixed."""

from collections.abc import Callable

from converter.lint.findings import Finding
from converter.lint.fixes import patches_of, plan_rewrites
from converter.write.disk import write_atomically

# One fix can uncover or overlap another, so there are several passes.
MOST_PASSES = 5


def fix_files(lint: Callable[[], list[Finding]], unsafe: bool) -> tuple[int, list[Finding]]:
    """Gives the number of faults fixed, and the findings that remain."""
    fixed, findings = 0, lint()
    for _ in range(MOST_PASSES):
        rewrites = list(plan_rewrites(patches_of(findings, unsafe)))
        if not rewrites:
            break
        for rewrite in rewrites:
            assert rewrite.file.path
            write_atomically(rewrite.file.path.resolve(), rewrite.after, keep_mode=True)
            fixed += rewrite.fixed
        findings = lint()
    return fixed, findings
