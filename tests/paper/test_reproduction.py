from pathlib import Path

from reqlint.evaluation import reproduction

GREENHOUSE = Path(__file__).parents[1] / "evaluation/greenhouse"
SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def test_the_tables_of_the_manual(general, needs_module, tmp_path, capsys, monkeypatch):
    needs_module("umap")
    monkeypatch.chdir(tmp_path)
    Path("tags").write_text("".join(f"The O\npump{at} B-Actor\n\n" for at in range(10)))
    monkeypatch.setattr(reproduction, "MODELS", dict.fromkeys(reproduction.SETS, SMALL_MODEL))
    reproduction.main([str(GREENHOUSE)] * 4 + ["--plots", "plots", "--entities", "tags"])
    lines = capsys.readouterr().out.splitlines()
    assert "| TF-IDF |" + " 1.00 ± 0.00 (1.00, 1.00) |" * 4 in lines
    assert "| By span | 1.00 | 1.00 | 1.00 |" in lines
    names = {line.split("|")[1].strip() for line in lines if line}
    assert {"General NER", "Software NER", "Default detector, errors", "δ"} <= names
    assert "USE" not in names
    assert Path("plots/paper-roc.png").is_file()
