AC_PREREQ([2.69])
AC_INIT([minebase], [1.1.0])
AC_CONFIG_SRCDIR([src/minebase.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h:build-aux/config.h.in])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CC
AC_SYS_LARGEFILE
AM_PROG_AR
: ${AR_FLAGS=cr}
LT_INIT

dnl MB_REQUIRE(header, library, function, name, Debian package, Fedora package)
dnl Checks for a library without adding it to every link.
AC_DEFUN([MB_REQUIRE], [
  mb_found=no
  AC_CHECK_HEADER([$1], [AC_CHECK_LIB([$2], [$3], [mb_found=yes])])
  AS_IF([test "$mb_found" = no],
    [AC_MSG_ERROR([$4 is missing. Install $5 (Debian, Ubuntu) or $6 (Fedora).])])
])
MB_REQUIRE([sqlite3.h], [sqlite3], [sqlite3_hard_heap_limit64], [SQLite 3.31 or later],
           [libsqlite3-dev], [sqlite-devel])
MB_REQUIRE([zlib.h], [z], [crc32], [zlib], [zlib1g-dev], [zlib-devel])
MB_REQUIRE([gmp.h], [gmp], [__gmpn_sec_div_qr], [GMP 6 or later], [libgmp-dev], [gmp-devel])
MB_REQUIRE([json-c/json.h], [json-c], [json_tokener_get_parse_end], [json-c 0.15 or later],
           [libjson-c-dev], [json-c-devel])

dnl Only the tests need these. pkg-config is run directly, so that autoreconf works without it.
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])
AC_MSG_CHECKING([for libcheck])
AS_IF([$PKG_CONFIG --exists 'check >= 0.13'],
  [have_check=yes
   AC_SUBST([CHECK_CFLAGS], [`$PKG_CONFIG --cflags check`])
   AC_SUBST([CHECK_LIBS], [`$PKG_CONFIG --libs check`])],
  [have_check=no])
AC_MSG_RESULT([$have_check])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AC_ARG_VAR([PYTHON], [Python 3, for the Python package, the tests and make bench])
dnl The first on the PATH is not always the one that the system's packages serve.
AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
  [AS_IF(["$ac_path_PYTHON" -c 'import numpy, setuptools, wheel' 2>/dev/null],
     [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])], [:])
PYTHON=$ac_cv_path_PYTHON
AC_CHECK_PROG([PYTHON], [python3], [python3])
AM_CONDITIONAL([HAVE_PYTHON], [test -n "$PYTHON"])

AC_ARG_VAR([WARNINGS], [more compiler warnings, which configure's own tests do not get])

mb_flags=`printf '%s' "$CFLAGS" | tr -d '\042\134'`
AC_DEFINE_UNQUOTED([BUILD_FLAGS], ["$mb_flags"], [The compiler flags, for the benchmark's report.])

AC_CONFIG_FILES([Makefile minebase.pc:data/minebase.pc.in])
AC_OUTPUT

AS_IF([test "$have_check" = no],
  [AC_MSG_NOTICE([make check will leave out the unit tests; they need the packages check and pkg-config.])])
AS_IF([test -z "$PYTHON"],
  [AC_MSG_NOTICE([make check will leave out the command-line tests; they need the package python3.])])
