# The targets of a study.
# Pass flags in ARGS, as in: make ingest ARGS=--yes
CITEAUDIT ?= citeaudit

.PHONY: all ingest build report shell docs edition

all: ## ingest, build and report
	@$(CITEAUDIT) run $(ARGS)

ingest: ## ask, fetch and judge whatever is not yet done
	@$(CITEAUDIT) ingest $(ARGS)

build: ## mend the seeds and derive every mart, offline
	@$(CITEAUDIT) build $(ARGS)

report: ## write output/report.html
	@$(CITEAUDIT) report $(ARGS)

shell: ## open the DuckDB shell, read-only
	@$(CITEAUDIT) shell $(ARGS)

docs: ## serve dbt's documentation of every model
	@$(CITEAUDIT) docs $(ARGS)

edition: ## freeze today's report and cards in editions/
	@$(CITEAUDIT) stock edition $(ARGS)
