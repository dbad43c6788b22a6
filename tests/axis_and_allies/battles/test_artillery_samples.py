import re


def test_the_clean_game_has_no_finding(audit, root):
    assert [finding.message for finding in audit(root / "samples/classic/artillery-game.turn").findings] == []


def test_the_faulty_turn_has_just_the_faults_that_it_marks(audit, root):
    path = root / "samples/classic/artillery-faulty.turn"
    lines = enumerate(path.read_text().splitlines(), 1)
    marked = [(number, mark[1]) for number, line in lines if (mark := re.search(r"# (aa/\S+)", line))]
    assert [(finding.line, finding.rule) for finding in audit(path).findings] == marked
