ACLOCAL_AMFLAGS = -I m4
ARFLAGS = cr
AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/src/lib -I$(srcdir)/src/formats \
	-I$(srcdir)/src/program $(LIBRARY_CFLAGS)
## A fused multiply-add rounds differently, and output must be the same on every processor.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-semantic-interposition -Wall -Wextra \
	$(PATH_MAPS) $(WARNINGS)

## The helper libraries are linked from their position-independent objects alone, so libtool need
## not compile each file twice.
AM_LIBTOOLFLAGS = --tag=disable-static

include sources.am

## The library. The program and the tests link the uninstalled libinner, and so reach its insides.

lib_LTLIBRARIES = libminebase.la
include_HEADERS = src/minebase.h
libminebase_la_SOURCES =
libminebase_la_LIBTOOLFLAGS =
libminebase_la_LIBADD = libinner.la
libminebase_la_LDFLAGS = -version-info 5:0:5 -export-symbols-regex '^minebase_' -no-undefined

noinst_LTLIBRARIES = libcore.la libinner.la
libcore_la_SOURCES = $(core_sources)
libinner_la_SOURCES = $(table_sources) $(generate_sources) $(lookup_sources)
libinner_la_LIBADD = libcore.la $(LIBRARY_LIBS) -lm

## These become the bytes of C arrays: each format's SQL, the published counts, and each file that
## the server sends.
as_numbers = od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
make_array = $(MKDIR_P) $(@D) && ($(as_numbers)) > $@.tmp
BUILT_SOURCES = $(schemas:.sql=.inc) data/classic-counts.inc page_files.inc
SUFFIXES = .sql .csv .inc
.sql.inc:
	$(AM_V_GEN)$(make_array) < $< && mv $@.tmp $@
.csv.inc:
	$(AM_V_GEN)$(make_array) < $< && mv $@.tmp $@
src/lib/answer/published.lo: data/classic-counts.inc
src/lib/table/format1.lo: schema/format1.inc
src/lib/table/format2.lo: schema/format2.inc

## The program, and the readers and writers that it shares with the server.

noinst_LIBRARIES = libformats.a libprogram.a
libformats_a_SOURCES = $(formats_sources)
libprogram_a_SOURCES = $(program_sources)
program_libs = libprogram.a libformats.a libinner.la

bin_PROGRAMS = minebase
minebase_LDADD = $(program_libs)
minebase_SOURCES = $(cli_sources)

## The server. `minebase serve` finds it beside itself.

if HAVE_SERVER
bin_PROGRAMS += minebase-server
endif
minebase_server_SOURCES = $(server_sources)
minebase_server_CPPFLAGS = $(AM_CPPFLAGS) $(HTTP_CFLAGS)
minebase_server_LDADD = libformats.a libinner.la $(HTTP_LIBS)
served_files = $(explorer_files) src/server/openapi.json data/classic-counts.csv
page_files.inc: $(served_files) sources.am
	$(AM_V_GEN)(cd $(srcdir) && set -e && for file in $(served_files); do \
	  name=`basename $$file`; \
	  echo "{\"/$${name%index.html}\", TYPE_`echo $$name | cut -d. -f2`, `wc -c < $$file`,"; \
	  echo '(const unsigned char[]){'; ($(as_numbers)) < $$file; echo '}},'; \
	done) > $@.tmp && mv $@.tmp $@
src/server/minebase_server-page.$(OBJEXT): page_files.inc

## The SQLite extension. It has the library's reader compiled again, to call the host's SQLite.

if HAVE_SHARED
pkglib_LTLIBRARIES = minebase.la
noinst_DATA = minebase.so
endif
minebase_la_SOURCES = $(sqlite_sources) $(table_sources) $(lookup_sources)
minebase_la_CPPFLAGS = $(AM_CPPFLAGS) -include $(srcdir)/src/sqlite/host.h
minebase_la_LIBADD = libcore.la $(LIBRARY_LIBS:-lsqlite3=) -lm
minebase_la_LDFLAGS = -module -shared -avoid-version -export-symbols-regex '^sqlite3_.*_init$$'
minebase.so: minebase.la
	$(AM_V_GEN)ln -sf .libs/minebase.so $@

## What else is installed.

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = minebase.pc
dist_man_MANS = docs/minebase.1
dist_doc_DATA = README.md NEWS.md src/server/openapi.json
manualdir = $(docdir)/docs
dist_manual_DATA = \
	docs/algorithm.md docs/architecture.md docs/beginner.svg docs/bench.svg docs/chances.svg \
	docs/commands.md docs/counting.md docs/datasets.md docs/explorer.png docs/format.md \
	docs/judging.md docs/library.md docs/performance.md docs/puzzles.md docs/python.md \
	docs/server.md docs/sql.md
countsdir = $(docdir)/data
dist_counts_DATA = data/classic-counts.csv
schemadir = $(docdir)/schema
dist_schema_DATA = $(schemas)

## Bash finds a completion by the program's name.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) $(srcdir)/packaging/completion.bash "$(DESTDIR)$(completiondir)/minebase"
uninstall-local:
	rm -f "$(DESTDIR)$(completiondir)/minebase"

## make python: the package, in python/lib, as pip builds it. The one that the tests import, in
## tests/python/lib, links the library that is already built.

build_package = CC='$(CC)' CFLAGS='$(CFLAGS)' $(PYTHON) -W ignore setup.py -q build \
	--build-base '$(abs_builddir)/$@' --build-lib '$(abs_builddir)/$@/lib'
python:
	cd $(srcdir) && $(build_package)
tests/python: libinner.la
	cd $(srcdir) && MINEBASE_ARCHIVE='$(abs_builddir)/.libs/libinner.a' $(build_package)

## make checkers: the judge as one static program a protocol. It pulls in nothing of SQLite.
## upload/ has them under the names that their judges look for.

checkers = checker-testlib checker-kattis checker-cms
checkers: $(checkers)
	$(MKDIR_P) upload/kattis upload/cms
	$(INSTALL_SCRIPT) $(srcdir)/packaging/validator-build upload/kattis/build
	$(INSTALL_SCRIPT) checker-kattis upload/kattis/run
	$(INSTALL_SCRIPT) checker-cms upload/cms/checker
$(checkers): src/program/cli/checker.c config.h libprogram.a libformats.a libinner.la
	$(AM_V_CCLD)$(COMPILE) -DCHECKER_PROTOCOL='"$(@:checker-%=%)"' $(LDFLAGS) -static -s -o $@ \
	  $(srcdir)/src/program/cli/checker.c libprogram.a libformats.a .libs/libinner.a -lz -lm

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
	tests/answer/answer_test.c tests/answer/public_board_test.c tests/attempt/attempt_test.c \
	tests/attempt/reply_test.c tests/attempt/scorer_test.c tests/base/numbers_test.c \
	tests/bench/conclusion_test.c tests/bench/pairs_test.c \
	tests/count/arithmetic_test.c tests/count/count_test.c tests/count/ranking_test.c \
	tests/count/walks_test.c tests/formats/append_test.c tests/formats/json_test.c \
	tests/dataset/dataset_test.c tests/game/player_test.c tests/generate/crash_test.c \
	tests/generate/generate_test.c tests/lookup/lookup_test.c tests/main.c tests/os/limits_test.c \
	tests/os/pipeline_test.c tests/sample/sampler_test.c \
	tests/solver/any_click_test.c tests/solver/corner_many_test.c tests/solver/corner_test.c \
	tests/support/clicks.c tests/support/clicks.h tests/support/reference.c \
	tests/support/reference.h tests/support/tables.c tests/support/tables.h tests/support/unit.h \
	tests/table/audit_test.c tests/table/counts_test.c tests/table/damage_test.c \
	tests/table/format_test.c tests/table/section_test.c tests/verify/check_test.c \
	tests/verify/grader_test.c tests/verify/proof_test.c

if HAVE_PYTHON
TESTS += $(cli_tests)
endif
## The slowest come first, so that the processors finish together.
cli_tests = \
	tests/cli/test_explorer.py tests/cli/test_memory.py tests/cli/test_pip.py \
	tests/cli/test_server_load.py tests/cli/test_tables.py tests/cli/test_uniform.py \
	tests/cli/test_docs.py tests/cli/test_puzzles.py tests/cli/test_bench.py tests/cli/test_counts.py \
	tests/cli/test_sql.py tests/cli/test_judge.py tests/cli/test_python.py tests/cli/test_dask.py \
	tests/cli/test_datasets.py tests/cli/test_install.py tests/cli/test_python_datasets.py \
	tests/cli/test_scripts.py tests/cli/test_queries.py tests/cli/test_outputs.py \
	tests/cli/test_agreement.py tests/cli/test_click.py tests/cli/test_server.py tests/cli/test_looks.py \
	tests/cli/test_append.py tests/cli/test_defaults.py tests/cli/test_folders.py \
	tests/cli/test_verify.py tests/cli/test_endings.py tests/cli/test_hosts.py \
	tests/cli/test_bench_solver.py tests/cli/test_enumerate.py tests/cli/test_splits.py \
	tests/cli/test_hard.py tests/cli/test_streams.py tests/cli/test_answers.py \
	tests/cli/test_messages.py \
	tests/cli/test_service.py tests/cli/test_openapi.py tests/cli/test_webkit.py
## Otherwise make would start the unit tests last, since only they have prerequisites to check.
$(cli_tests:.py=.log): $(check_PROGRAMS)

## make bench: every figure against its target, or the groups that FIGURES names.

EXTRA_PROGRAMS = bench-boards bench-counts bench-known bench-lmdb
bench_boards_SOURCES = tests/speed/boards.c tests/speed/print_pairs.h
bench_boards_LDADD = $(program_libs)
bench_counts_SOURCES = tests/speed/stored_counts.c
bench_counts_LDADD = $(program_libs)
bench_known_SOURCES = tests/speed/known_solver.c
bench_known_LDADD = libinner.la
bench_lmdb_SOURCES = tests/speed/lmdb.c
bench_lmdb_LDADD = $(program_libs) -llmdb

## The program again, as it runs without AVX2.
portable = $(library_sources) $(formats_sources) $(program_sources) $(cli_sources)
bench-portable: minebase$(EXEEXT)
	$(AM_V_CCLD)$(COMPILE) -fPIC -DMB_BEST_ISA=MB_ISA_PORTABLE $(LDFLAGS) -o $@ \
	  `printf '$(srcdir)/%s ' $(portable:%.h=)` $(LIBRARY_LIBS) -lm

bench: all
	$(MAKE) bench-boards$(EXEEXT) bench-counts$(EXEEXT) bench-known$(EXEEXT) bench-portable
	$(MAKE) bench-lmdb$(EXEEXT) || { echo 'make bench needs the package liblmdb-dev.' >&2; exit 1; }
	$(PYTHON) $(srcdir)/scripts/bench . $(FIGURES)

## make exhaustive: every pair of case and click up to 50x50. It takes some minutes.

EXTRA_PROGRAMS += tests/exhaustive
tests_exhaustive_SOURCES = tests/exhaustive.c tests/support/clicks.c src/program/cli/progress.c
tests_exhaustive_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
tests_exhaustive_LDADD = libinner.la

exhaustive: tests/exhaustive$(EXEEXT)
	tests/exhaustive

## make fuzz: runs each libFuzzer target for FUZZ_SECONDS. It needs GNU make, clang and its runtime.

FUZZ_CC = clang
FUZZ_SECONDS = 180
fuzzers = fuzz/entry fuzz/section fuzz/board fuzz/queries fuzz/givens fuzz/output fuzz/reply \
	fuzz/url fuzz/body fuzz/audit
fuzzed = $(library_sources) $(formats_sources) $(judge_sources) $(audit_sources) $(http_sources) \
	tests/support/reference.c
fuzzed_c = $(fuzzed:%.h=)
fuzzed_headers = src/minebase.h tests/fuzz/fuzz.h $(fuzzed:%.c=)
fuzzed_objects = $(fuzzed_c:%.c=fuzz/%.o)
FUZZ_FLAGS = -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
fuzz_runs = $(fuzzers:=.run)

fuzz: $(fuzz_runs)
$(fuzz_runs): $(fuzzers)
	$(MKDIR_P) $(@:.run=.corpus)
	$(@:.run=) -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=20 -verbosity=0 \
	  -print_final_stats=1 -dict=$(srcdir)/tests/fuzz/words.dict -artifact_prefix=$(@:.run=-) \
	  $(@:.run=.corpus)
$(fuzzers): $(fuzzed_objects) $(fuzzers:%=fuzz/tests/%.o)
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_FLAGS) -o $@ fuzz/tests/$@.o $(fuzzed_objects) \
	  $(LIBRARY_LIBS) $(HTTP_LIBS) -lm
fuzz/%.o: %.c $(fuzzed_headers) $(BUILT_SOURCES)
	$(AM_V_CC)$(MKDIR_P) $(@D) && \
	$(FUZZ_CC) $(FUZZ_FLAGS) -I. $(AM_CPPFLAGS) $(HTTP_CFLAGS) -I$(srcdir)/tests -c -o $@ $<

clean-local:
	rm -rf fuzz python tests/python upload

.PHONY: python tests/python checkers bench exhaustive fuzz $(fuzz_runs)
CLEANFILES = $(BUILT_SOURCES) $(EXTRA_PROGRAMS) bench-255.db bench-portable minebase.so $(checkers)
EXTRA_DIST = $(cli_tests) $(explorer_files) $(native_sources) $(python_sources) $(fuzzers:%=tests/%.c) \
	MANIFEST.in pyproject.toml setup.py src/program/cli/checker.c \
	data/digests.txt packaging/completion.bash packaging/validator-build \
	scripts/bench scripts/bench-python scripts/bench-server scripts/common.sh scripts/lint \
	scripts/lint-includes scripts/quickstart scripts/test \
	tests/cli/attempts.py tests/cli/browser.py tests/cli/brute.py \
	tests/cli/failing_allocator.c tests/cli/forms.py tests/cli/no_locks.c tests/cli/package.py \
	tests/cli/reasoning.py tests/cli/sampling.py tests/cli/serving.py tests/cli/support.py \
	tests/fuzz/fuzz.h tests/fuzz/words.dict tests/released/folders-v1 \
	tests/released/table-v1.sql tests/released/table-v2.db
