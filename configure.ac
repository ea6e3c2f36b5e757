AC_PREREQ([2.69])
AC_INIT([minebase], [2.0.0])
AC_CONFIG_SRCDIR([src/minebase.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h:build-aux/config.h.in])

AS_CASE(["$prefix$exec_prefix$libdir"], [*[[[:space:]]]*],
  [AC_MSG_ERROR([libtool cannot install a library in a folder with a space in its path.
Choose a --prefix, --exec-prefix and --libdir without one.])])

AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CC
AC_SYS_LARGEFILE
AM_PROG_AR
: ${AR_FLAGS=cr}
LT_INIT([pic-only])
AM_CONDITIONAL([HAVE_SHARED], [test "$enable_shared" = yes])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([autoreconf needs the package pkg-config])])
PKG_PROG_PKG_CONFIG

dnl setup.py reads this list too.
m4_define([MB_LIBRARY_PACKAGES], [sqlite3 >= 3.31 zlib gmp])
m4_define([MB_MISSING], [AC_MSG_ERROR([$$1_PKG_ERRORS

Install $2, or set $1_CFLAGS and $1_LIBS.])])
PKG_CHECK_MODULES([LIBRARY], MB_LIBRARY_PACKAGES, [],
  [MB_MISSING([LIBRARY], [pkg-config and SQLite, zlib and GMP (on Debian or Ubuntu: libsqlite3-dev
zlib1g-dev libgmp-dev)])])
AC_CHECK_HEADER([jsmn.h], [],
  [AC_MSG_ERROR([Install jsmn (on Debian or Ubuntu: libjsmn-dev), or name the folder of jsmn.h in CPPFLAGS.])])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_SUBST([STATIC_LIBS],
  [`$PKG_CONFIG --static --libs 'MB_LIBRARY_PACKAGES' 2>/dev/null || echo "$LIBRARY_LIBS"`])

PKG_CHECK_MODULES([HTTP], [libmicrohttpd >= 0.9.71], [have_server=yes], [have_server=no])
AM_CONDITIONAL([HAVE_SERVER], [test "$have_server" = yes])

AC_CHECK_MEMBER([struct stat.st_mtim], [],
  [AC_DEFINE([st_mtim], [st_mtimespec], [What macOS calls the time of a file's last change.])],
  [#include <sys/stat.h>])

dnl Only the tests need these.
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes], [have_check=no])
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

dnl A binary must not hold the path of its build, in its debugging information or in the flags that
dnl the benchmark reports.
AC_MSG_CHECKING([whether $CC takes -ffile-prefix-map])
mb_flags=$CFLAGS
CFLAGS="$CFLAGS -ffile-prefix-map=a=b"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM],
  [AC_MSG_RESULT([yes])
   AC_SUBST([PATH_MAPS],
     ["'-ffile-prefix-map=\$(srcdir)=.' '-ffile-prefix-map=\$(abs_builddir)=.'"])],
  [AC_MSG_RESULT([no])])
CFLAGS=$mb_flags
mb_flags=`printf '%s\n' $CFLAGS | grep -v '[[/"\\]]' | paste -s -d ' ' -`
AC_DEFINE_UNQUOTED([BUILD_FLAGS], ["$mb_flags"], [The compiler flags that name no path.])

AC_CONFIG_FILES([Makefile minebase.pc:packaging/minebase.pc.in])
AC_OUTPUT

AS_IF([test "$have_server" = no],
  [AC_MSG_NOTICE([make will leave out the server; it needs the package libmicrohttpd-dev.])])
AS_IF([test "$have_check" = no],
  [AC_MSG_NOTICE([make check will leave out the unit tests; they need the package check.])])
AS_IF([test -z "$PYTHON"],
  [AC_MSG_NOTICE([make check will leave out the command-line tests; they need the package python3.])])
