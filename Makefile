PYTHON ?= python3
VENV := .venv
PAPER_VENV := .venv-paper
ACTIVATE := . $(VENV)/bin/activate &&

.PHONY: install install-paper run test lint wheel

install: $(VENV)/.installed

# uv installs in a fraction of pip's time. node2vec goes in without its numpy pin, which it
# does not need, so that the tests can compare the fast embeddings with it.
$(VENV)/.installed: pyproject.toml scripts/install_assets.py
	$(PYTHON) -m venv $(VENV)
	$(ACTIVATE) pip install --quiet uv
	$(ACTIVATE) uv pip install --quiet --editable '.[spark,amuse,train,dev]' py-rattler
	$(ACTIVATE) uv pip install --quiet --no-deps node2vec==0.5.0
	$(ACTIVATE) python scripts/install_assets.py en_core_web_sm
	touch $@

install-paper:
	$(PYTHON) -m venv $(PAPER_VENV)
	. $(PAPER_VENV)/bin/activate && pip install --quiet uv \
	  && uv pip install --quiet --editable '.[spark,amuse,train,paper]' py-rattler \
	  && python scripts/install_assets.py en_core_web_sm en_core_web_trf

run: install
	rm -rf out/samples
	$(ACTIVATE) spark-submit jobs/summarize.py samples --method amuse --words 250 \
	  --format text --out out/samples
	@echo; cat out/samples/harbourlight-2025_amuse.txt
	@echo; echo "All the summaries are in out/samples."

test: install
	$(ACTIVATE) pytest

lint: install
	$(ACTIVATE) ruff check . && ruff format --check . && mypy && lint-imports

wheel: install
	$(ACTIVATE) uv build --wheel
