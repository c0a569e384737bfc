#include "command.h"
#include "vitro/options/flags.h"
#include "vitro/options/installation.h"

#define HELP_COLUMN 32

static const char usage[] =
    "Usage: vitro [OPTION...] CLASS [ARGUMENT...]\n"
    "       vitro [OPTION...] -jar FILE [ARGUMENT...]\n"
    "       vitro [OPTION...] FILE.java [ARGUMENT...]\n"
    "       vitro [OPTION...] -XX:Replay=FILE\n"
    "       vitro --record=DIR [--keep=failed] -- COMMAND [ARGUMENT...]\n"
    "       vitro --hunt[=SECONDS] [--shard=I/N] [OPTION...] CLASS [ARGUMENT...]\n"
    "       vitro --ask FILE QUESTION [OPTION...]\n"
    "       vitro --debug FILE [MOMENT] [--port PORT]\n"
    "\n"
    "Runs a Java program on Vitro, a virtual machine built around its debugger.\n"
    "It takes what java takes (see vitro -help), and uses the class library of the\n"
    "JDK " SUPPORTED_JDKS " in JAVA_HOME, or else on PATH. To wait for a debugger, add\n"
    "  -agentlib:jdwp=transport=dt_socket,server=y,address=5005\n"
    "\n"
    "Vitro's own options:\n";

static const char commands[] =
    "\n"
    "As the first argument:\n"
    "  --record=DIR -- COMMAND       record each JVM that the command starts\n"
    "      --keep=failed             and keep only the runs that failed\n"
    "  --hunt[=SECONDS] ...          try schedules until one fails, and record it\n"
    "      --shard=I/N               take one machine's share of the seeds\n"
    "      -- COMMAND                hunt in the JVMs that the command starts\n"
    "  --ask FILE QUESTION           ask a recording: summary, output, exceptions,\n"
    "                                calls, writes, log, stack, why, heap or moment\n"
    "      --json                    answer in JSON lines\n"
    "  --debug FILE [MOMENT]         wait for a debugger there, or at the failure\n"
    "  --make-jdk DIR                lay out a JDK whose bin/java is Vitro\n"
    "  --version                     print the versions of Vitro and of the JDK\n"
    "  --help                        print this\n";

static void print_flag(FILE *stream, const Flag *flag) {
    int width = flag->type == FLAG_BOOLEAN
                    ? fprintf(stream, "  -XX:+%s", flag->name)
                    : fprintf(stream, "  -XX:%s=%s", flag->name, flag->value_name);
    if (width >= HELP_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", flag->help);
}

void print_help(FILE *stream) {
    fputs(usage, stream);
    for (size_t i = 0; i < flag_count; i++) {
        if (flags[i].help) print_flag(stream, &flags[i]);
    }
    fputs(commands, stream);
}
