ACLOCAL_AMFLAGS = -I m4
ARFLAGS = cr
AM_CPPFLAGS = -include config.h -I$(srcdir)/src
AM_CFLAGS = -std=c11 -pthread -fno-semantic-interposition -Wall -Wextra $(WARNINGS)

## The sources, by folder, in the order of docs/architecture.md.

base_sources = \
	src/base/buffer.c src/base/buffer.h src/base/compiler.h src/base/error.c src/base/error.h \
	src/base/printable.c src/base/printable.h src/base/random.h src/base/text.h \
	src/base/version.c src/base/words.c src/base/words.h
game_sources = \
	src/game/board.c src/game/board.h src/game/case.c src/game/case.h src/game/case_vector.h \
	src/game/givens.c src/game/givens.h src/game/player.c src/game/player.h src/game/record.h \
	src/game/verdict.c src/game/verdict.h
os_sources = \
	src/os/access.c src/os/access.h src/os/clock.h src/os/files.c src/os/files.h src/os/memory.c \
	src/os/memory.h src/os/pages.c src/os/pages.h src/os/parallel.c src/os/parallel.h \
	src/os/pipeline.c src/os/pipeline.h
## The part of os/ that only the program uses.
os_stream_sources = \
	src/os/descriptor.c src/os/descriptor.h src/os/input.c src/os/input.h src/os/output.c \
	src/os/output.h src/os/pipe_feed.c src/os/pipe_feed.h
solver_sources = \
	src/solver/any_click.c src/solver/any_click.h src/solver/bands.h src/solver/corner.c \
	src/solver/corner.h src/solver/corner_many.c src/solver/rule.c src/solver/rule.h
verify_sources = \
	src/verify/check.c src/verify/check.h src/verify/lockstep.c src/verify/lockstep.h \
	src/verify/proof.c src/verify/proof.h
count_sources = \
	src/count/automaton.c src/count/automaton.h src/count/big.c src/count/big.h \
	src/count/bound.c src/count/bound.h src/count/completions.c src/count/completions.h \
	src/count/count.c src/count/count.h src/count/decimals.c src/count/decimals.h \
	src/count/grid.c src/count/grid.h src/count/moduli.c src/count/moduli.h \
	src/count/numbering.c src/count/numbering.h src/count/question.c src/count/question.h \
	src/count/ranking.c src/count/ranking.h src/count/schedule.c src/count/schedule.h \
	src/count/state.c src/count/state.h src/count/sums.c src/count/sums.h src/count/sweep.c \
	src/count/sweep.h src/count/work.c src/count/work.h
sample_sources = \
	src/sample/near_miss.c src/sample/near_miss.h src/sample/sampler.c src/sample/sampler.h \
	src/sample/two_openings.c src/sample/two_openings.h
answer_sources = \
	src/answer/answer.c src/answer/answer.h src/answer/attempt.c src/answer/attempt.h \
	src/answer/counting.c src/answer/counting.h src/answer/drawing.c src/answer/drawing.h \
	src/answer/plain_rows.c src/answer/plain_rows.h src/answer/public_board.c src/answer/solve.c \
	src/answer/solve.h
reply_sources = \
	src/reply/boards.c src/reply/claims.c src/reply/finding.h src/reply/reply.c \
	src/reply/reply.h src/reply/rows.c src/reply/rows.h src/reply/score.c src/reply/score.h \
	src/reply/spacing.c src/reply/spacing.h
table_sources = \
	src/table/audit.c src/table/audit.h src/table/build.c src/table/build.h src/table/counts.h \
	src/table/database.c src/table/database.h src/table/format.c src/table/format.h \
	src/table/format1.c src/table/format2.c src/table/format2_counts.c src/table/generate.c \
	src/table/generate.h src/table/header.c src/table/header.h src/table/kept.c src/table/kept.h \
	src/table/kept_avx2.c src/table/kept_counts.c src/table/kept_counts.h src/table/lookup.c \
	src/table/lookup.h src/table/reader.c src/table/reader.h src/table/recount.c \
	src/table/recount.h src/table/replay.c src/table/replay.h src/table/resume.c \
	src/table/resume.h src/table/schema.c src/table/schema.h src/table/screen.c \
	src/table/screen.h src/table/section.c src/table/section.h src/table/slicer.c \
	src/table/slicer.h src/table/staging.c src/table/staging.h src/table/writer.c \
	src/table/writer.h
queries_sources = \
	src/queries/columns.c src/queries/columns.h src/queries/fields.c src/queries/fields.h \
	src/queries/givens_file.c src/queries/givens_file.h src/queries/json_line.c \
	src/queries/json_line.h src/queries/numbers.c src/queries/numbers.h src/queries/query.c \
	src/queries/query.h src/queries/query_reader.c src/queries/query_reader.h \
	src/queries/reply_reader.c src/queries/reply_reader.h src/queries/text_file.c \
	src/queries/text_file.h
writers_sources = \
	src/writers/codejam.c src/writers/counts/heat_map.c src/writers/counts/plot.c \
	src/writers/counts/records.c src/writers/counts/report.c src/writers/counts/report.h \
	src/writers/counts/text.c src/writers/csv.c src/writers/explain.c src/writers/explain.h \
	src/writers/format.c src/writers/format.h src/writers/item.c src/writers/item.h \
	src/writers/json.c src/writers/json.h src/writers/jsonl.c src/writers/mbf.c \
	src/writers/npy.c src/writers/picture.h src/writers/pretty.c src/writers/puzzle.c \
	src/writers/puzzle.h src/writers/queries.c src/writers/svg.c src/writers/tatham.c \
	src/writers/text.c src/writers/verdicts.c
judge_sources = \
	src/judge/contest_reader.c src/judge/contest_reader.h src/judge/judge.c src/judge/judge.h \
	src/judge/protocol.c src/judge/protocol.h src/judge/report.c src/judge/report.h
dataset_sources = \
	src/dataset/draw.c src/dataset/draw.h src/dataset/enumerate.c src/dataset/enumerate.h \
	src/dataset/export.c src/dataset/export.h src/dataset/puzzle_maker.c \
	src/dataset/puzzle_maker.h src/dataset/puzzles.c src/dataset/puzzles.h src/dataset/sample.c \
	src/dataset/sample.h src/dataset/sample_item.c src/dataset/sample_item.h \
	src/dataset/selection.c src/dataset/selection.h src/dataset/split.c src/dataset/split.h \
	src/dataset/stream.c src/dataset/stream.h src/dataset/uniform.c src/dataset/uniform.h
bench_sources = \
	src/bench/bench.c src/bench/bench.h src/bench/conclusion.c src/bench/file_cache.c \
	src/bench/file_cache.h src/bench/measure.c src/bench/measure.h src/bench/paths.c \
	src/bench/paths.h src/bench/report.h src/bench/report_json.c src/bench/report_plot.c \
	src/bench/report_text.c src/bench/setting.c src/bench/sources.c src/bench/sources.h \
	src/bench/statistics.c src/bench/statistics.h src/bench/workload.c src/bench/workload.h
cli_sources = \
	src/cli/answering.c src/cli/answering.h src/cli/asking.c src/cli/asking.h src/cli/command.h \
	src/cli/commands/bench.c src/cli/commands/count.c src/cli/commands/enumerate.c \
	src/cli/commands/export.c src/cli/commands/generate.c src/cli/commands/info.c \
	src/cli/commands/judge.c src/cli/commands/lookup.c src/cli/commands/puzzles.c \
	src/cli/commands/sample.c src/cli/commands/score.c src/cli/commands/solve.c \
	src/cli/commands/verify.c src/cli/destination.c src/cli/destination.h src/cli/exporting.c \
	src/cli/exporting.h src/cli/help.c src/cli/help.h src/cli/interrupt.c src/cli/interrupt.h \
	src/cli/main.c src/cli/messages.c src/cli/messages.h src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h src/cli/values.c src/cli/values.h

## The library. The program and the tests link the uninstalled libinner, and so reach its insides.

lib_LTLIBRARIES = libminebase.la
include_HEADERS = src/minebase.h
libminebase_la_SOURCES =
libminebase_la_LIBADD = libinner.la
libminebase_la_LDFLAGS = -version-info 1:0:1 -export-symbols-regex '^minebase_' -no-undefined

noinst_LTLIBRARIES = libinner.la
libinner_la_LIBADD = -lsqlite3 -lz -lgmp -lm
libinner_la_SOURCES = $(base_sources) $(game_sources) $(os_sources) $(solver_sources) \
	$(verify_sources) $(count_sources) $(sample_sources) $(answer_sources) $(reply_sources) $(table_sources)

## Each format's SQL becomes the bytes of a C array.
schemas = src/table/format1.sql src/table/format2.sql
BUILT_SOURCES = $(schemas:.sql=.inc)
SUFFIXES = .sql .inc
.sql.inc:
	$(AM_V_GEN)$(MKDIR_P) src/table && \
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@
src/table/format1.lo: src/table/format1.inc
src/table/format2.lo: src/table/format2.inc

## The program.

noinst_LIBRARIES = libprogram.a
libprogram_a_SOURCES = $(os_stream_sources) $(queries_sources) \
	$(writers_sources) $(judge_sources) $(dataset_sources) $(bench_sources)
program_libs = libprogram.a libinner.la -ljson-c

bin_PROGRAMS = minebase
minebase_LDADD = $(program_libs)
minebase_SOURCES = $(cli_sources)

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = minebase.pc
dist_man_MANS = docs/minebase.1
dist_doc_DATA = README.md
manualdir = $(docdir)/docs
dist_manual_DATA = \
	docs/algorithm.md docs/architecture.md docs/bench.svg docs/commands.md docs/counting.md \
	docs/beginner.svg docs/chances.svg docs/datasets.md docs/format.md docs/judging.md docs/library.md docs/performance.md \
	docs/puzzles.md docs/python.md

## Bash finds a completion by the program's name.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) $(srcdir)/data/completion.bash "$(DESTDIR)$(completiondir)/minebase"
uninstall-local:
	rm -f "$(DESTDIR)$(completiondir)/minebase"

## make python: the package, in python/lib, for the tests and the benchmark. Users run pip instead.

native_sources = \
	src/python/native/cases.c src/python/native/convert.c src/python/native/module.c \
	src/python/native/native.h src/python/native/table.c
package_files = MANIFEST.in pyproject.toml setup.py \
	src/python/minebase/__init__.py src/python/minebase/_arrays.py src/python/minebase/_board.py \
	src/python/minebase/_cases.py src/python/minebase/_errors.py src/python/minebase/_fork.py \
	src/python/minebase/_native.pyi src/python/minebase/_table.py src/python/minebase/py.typed

python:
	cd $(srcdir) && $(PYTHON) -W ignore setup.py -q build \
	  --build-base '$(abs_builddir)/python' --build-lib '$(abs_builddir)/python/lib'

## make checkers: the judge as one static program a protocol. It pulls in nothing of SQLite.
## upload/ has them under the names that their judges look for.

checkers = checker-testlib checker-kattis checker-cms
checkers: $(checkers)
	$(MKDIR_P) upload/kattis upload/cms
	$(INSTALL_SCRIPT) $(srcdir)/data/validator-build upload/kattis/build
	$(INSTALL_SCRIPT) checker-kattis upload/kattis/run
	$(INSTALL_SCRIPT) checker-cms upload/cms/checker
$(checkers): src/cli/checker.c config.h libprogram.a libinner.la
	$(AM_V_CCLD)$(COMPILE) -DCHECKER_PROTOCOL='"$(@:checker-%=%)"' $(LDFLAGS) -static -s -o $@ \
	  $(srcdir)/src/cli/checker.c libprogram.a .libs/libinner.a -ljson-c -lm

## make check

TESTS =
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B
AM_TESTS_ENVIRONMENT = export MINEBASE_BUILD='$(abs_builddir)';

if HAVE_CHECK
TESTS += tests/unit
check_PROGRAMS = tests/unit
endif
tests_unit_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS)
tests_unit_LDADD = $(program_libs) $(CHECK_LIBS)
tests_unit_SOURCES = \
	tests/answer/answer_test.c tests/answer/attempt_test.c tests/answer/public_board_test.c \
	tests/bench/conclusion_test.c tests/count/arithmetic_test.c tests/count/count_test.c \
	tests/count/ranking_test.c tests/game/player_test.c tests/main.c tests/os/pipeline_test.c \
	tests/queries/numbers_test.c tests/reply/reply_test.c tests/sample/sampler_test.c \
	tests/solver/any_click_test.c tests/solver/corner_many_test.c tests/solver/corner_test.c \
	tests/support/clicks.c tests/support/clicks.h tests/support/reference.c \
	tests/support/reference.h tests/support/tables.c tests/support/tables.h tests/support/unit.h \
	tests/table/audit_test.c tests/table/counts_test.c tests/table/crash_test.c \
	tests/table/damage_test.c tests/table/format_test.c tests/table/generate_test.c \
	tests/table/lookup_test.c tests/table/section_test.c tests/verify/check_test.c \
	tests/verify/proof_test.c

if HAVE_PYTHON
TESTS += $(cli_tests)
endif
cli_tests = \
	tests/cli/test_bench.py tests/cli/test_click.py tests/cli/test_commands.py \
	tests/cli/test_counts.py tests/cli/test_datasets.py tests/cli/test_docs.py \
	tests/cli/test_install.py tests/cli/test_judge.py tests/cli/test_layouts.py \
	tests/cli/test_looks.py tests/cli/test_memory.py tests/cli/test_pip.py \
	tests/cli/test_puzzles.py tests/cli/test_python.py tests/cli/test_queries.py \
	tests/cli/test_tables.py

## make bench: every figure in docs/performance.md, or the groups that FIGURES names.

EXTRA_PROGRAMS = bench-counts bench-lmdb
bench_counts_SOURCES = src/bench/stored_counts.c
bench_counts_LDADD = $(program_libs)
bench_lmdb_SOURCES = src/bench/lmdb.c
bench_lmdb_LDADD = $(program_libs) -llmdb

bench: all bench-counts$(EXEEXT)
	$(MAKE) bench-lmdb$(EXEEXT) || { echo 'make bench needs the package liblmdb-dev.' >&2; exit 1; }
	$(PYTHON) $(srcdir)/scripts/bench . $(FIGURES)

## make exhaustive: every pair of case and click up to 50x50. It takes some minutes.

EXTRA_PROGRAMS += tests/exhaustive
tests_exhaustive_SOURCES = tests/exhaustive.c tests/support/clicks.c src/cli/progress.c
tests_exhaustive_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
tests_exhaustive_LDADD = libinner.la

exhaustive: tests/exhaustive$(EXEEXT)
	tests/exhaustive

## make fuzz: runs each libFuzzer target for FUZZ_SECONDS. It needs clang and its runtime.

FUZZ_CC = clang
FUZZ_SECONDS = 180
fuzzers = fuzz/record fuzz/section fuzz/board fuzz/queries fuzz/givens fuzz/output fuzz/reply
fuzzed = $(base_sources) $(game_sources) $(os_sources) $(os_stream_sources) $(solver_sources) \
	$(verify_sources) $(count_sources) $(sample_sources) $(answer_sources) $(reply_sources) $(table_sources) $(queries_sources) $(writers_sources) \
	$(judge_sources) tests/support/reference.c
fuzz_runs = $(fuzzers:=.run)
fuzz: $(fuzz_runs)
$(fuzz_runs): $(fuzzers)
	$(MKDIR_P) $(@:.run=.corpus)
	$(@:.run=) -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=20 -verbosity=0 \
	  -print_final_stats=1 -dict=$(srcdir)/tests/fuzz/words.dict -artifact_prefix=$(@:.run=-) \
	  $(@:.run=.corpus)
$(fuzzers): $(BUILT_SOURCES) $(fuzzed) $(fuzzers:%=tests/%.c)
	$(AM_V_CCLD)$(MKDIR_P) fuzz && cd $(srcdir) && $(FUZZ_CC) -std=c11 -g -O1 -Isrc -Itests \
	  -I$(abs_builddir) -include $(abs_builddir)/config.h -fsanitize=fuzzer,address,undefined \
	  -fno-sanitize-recover=all -o $(abs_builddir)/$@ tests/$@.c $(fuzzed:%.h=) \
	  -lsqlite3 -lz -lgmp -ljson-c -lm

clean-local:
	rm -rf fuzz python upload

.PHONY: python checkers bench exhaustive fuzz $(fuzz_runs)
CLEANFILES = $(BUILT_SOURCES) $(EXTRA_PROGRAMS) bench-255.db $(checkers)
EXTRA_DIST = $(cli_tests) $(native_sources) $(package_files) \
	$(schemas) src/cli/checker.c data/completion.bash data/digests.txt \
	data/classic-counts.csv data/table-v1.sql data/table-v2.db \
	data/validator-build scripts/bench scripts/bench-python scripts/common.sh scripts/lint scripts/quickstart \
	scripts/test tests/cli/failing_allocator.c tests/cli/brute.py tests/cli/support.py tests/fuzz/board.c tests/fuzz/fuzz.h \
	tests/fuzz/givens.c tests/fuzz/output.c tests/fuzz/queries.c tests/fuzz/record.c \
	tests/fuzz/reply.c tests/fuzz/section.c tests/fuzz/words.dict
