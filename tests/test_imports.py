"""What import-linter's layers cannot say."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("auditor", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_pydantic_is_loaded_only_for_what_a_group_wrote(root):
    script = """if True:
        import sys, auditor
        for sample in ("war-in-russia/faulty.turn", "1914/faulty.turn", "triplea/saves/2-reply.tsvg"):
            assert auditor.audit(f"samples/{sample}").events
        print("pydantic" in sys.modules)
        auditor.audit("samples/war-in-russia/faulty.turn", ["samples/packs/friday-club.toml"])
        print("pydantic" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split() == ["False", "True"]
