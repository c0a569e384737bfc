/* Tells a build tool, which is left on HotSpot, from the program that it builds and tests. */
#include "run_log.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct BuildTool {
    const char *pattern; /* of the command, or of the program's name */
    const char *name;
} BuildTool;

static const BuildTool build_tools[] = {
    {"org.codehaus.plexus.classworlds.launcher.Launcher*", "Maven"},
    {"org.apache.maven.wrapper.*", "Maven"},
    {"org.mvndaemon.*", "Maven"},
    {"gradle-wrapper", "Gradle"},
    {"gradle-gradle-cli-main-*", "Gradle"},
    {"gradle-launcher-*", "Gradle"},
    {"org.gradle.wrapper.*", "Gradle"},
    {"org.gradle.launcher.*", "Gradle"},
    {"worker.org.gradle.*Gradle Worker Daemon *", "Gradle"},
    {"JavaProbe", "Gradle"}, /* asks each toolchain what it is */
    {"org.jetbrains.kotlin.daemon.*", "Kotlin's compiler"},
    {"org.jetbrains.kotlin.cli.*", "Kotlin's compiler"},
    {"org.apache.tools.ant.launch.Launcher*", "Ant"},
    {"sbt-launch*", "sbt"},
    {"xsbt.boot.Boot*", "sbt"},
};

const char *build_tool_of(const char *program, const char *command) {
    for (size_t i = 0; i < sizeof build_tools / sizeof *build_tools; i++) {
        const char *pattern = build_tools[i].pattern;
        if (fnmatch(pattern, command, 0) == 0 || fnmatch(pattern, program, 0) == 0) {
            return build_tools[i].name;
        }
    }
    return NULL;
}

static bool starts_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return length > 0 && strncmp(text, word, length) == 0 && strchr(" ", text[length]);
}

char *name_of_program(const char *command, const char *class_path) {
    static const char source_launcher[] = "jdk.compiler/com.sun.tools.javac.launcher.";
    if (strncmp(command, source_launcher, strlen(source_launcher)) == 0 && strchr(command, ' ')) {
        command = strchr(command, ' ') + 1;
    }
    bool is_jar = class_path && starts_with_word(command, class_path);
    char *name = basename(strndupa(command, is_jar ? strlen(class_path) : strcspn(command, " ")));
    char *dot = strrchr(name, '.');
    if (!dot) return strdup(name);
    bool is_extension = is_jar || strcmp(dot, ".jar") == 0 || strcmp(dot, ".java") == 0;
    return is_extension ? strndup(name, (size_t)(dot - name)) : strdup(dot + 1);
}
