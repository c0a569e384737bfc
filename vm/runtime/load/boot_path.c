/* Where the boot loader finds class files: --patch-module, the JDK's image, -Xbootclasspath/a. */
#include <limits.h>
#include <string.h>

#include "../loading.h"
#include "archive.h"
#include "image.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"

static bool read_from(const char *path, const char *file_name, BootFile *found) {
    if (!archive_read(path, file_name, &found->bytes)) return false;
    found->source = path;
    return true;
}

/* `paths` are separated by colons. */
static bool search_paths(const char *paths, const char *file_name, BootFile *found) {
    while (*paths) {
        size_t length = strcspn(paths, ":");
        if (length && read_from(symbol_intern(paths, length)->text, file_name, found)) return true;
        paths += length + (paths[length] == ':');
    }
    return false;
}

/* Each --patch-module is a property whose value is "module=paths". */
static bool search_patches(const Symbol *module, const char *file_name, BootFile *found) {
    static const char prefix[] = "jdk.module.patch.";
    for (uint32_t i = 0; i < options.properties.count; i++) {
        const Property *property = options.properties.items[i];
        if (strncmp(property->name, prefix, strlen(prefix)) != 0) continue;
        if (strncmp(property->value, module->text, module->length) != 0) continue;
        const char *rest = property->value + module->length;
        if (*rest == '=' && search_paths(rest + 1, file_name, found)) return true;
    }
    return false;
}

static bool search_list(const List *paths, const char *file_name, BootFile *found) {
    for (uint32_t i = 0; i < paths->count; i++) {
        if (search_paths(paths->items[i], file_name, found)) return true;
    }
    return false;
}

static WORLD_STATE(List, appended_paths);

void loader_append_boot_path(const char *path) {
    list_add(appended_paths, (void *)symbol_of(path)->text);
}

static bool search_module(const Module *module, const Symbol *name, const char *file_name,
                          BootFile *found) {
    if (search_patches(module->name, file_name, found)) return true;
    found->file = image_find_class(module->name, name);
    found->source = module->location ? module->location->text : "jrt:/java.base";
    return found->file;
}

bool boot_path_find(const Symbol *name, BootFile *found) {
    char file_name[PATH_MAX];
    if (name->length + sizeof ".class" > sizeof file_name) return false;
    stpcpy(stpcpy(file_name, name->text), ".class");
    Package *package = package_find(loader_boot(), package_name_of(name));
    Module *module = package ? package->module : module_for_new_packages(loader_boot());
    if (module->name) return search_module(module, name, file_name, found);
    return search_list(&options.boot_class_path, file_name, found) ||
           search_list(appended_paths, file_name, found);
}

static WORLD_STATE(List, agents_jars);

void loader_note_agent_jar(const char *path) {
    list_add(agents_jars, (void *)symbol_of(path)->text);
}

static const char *class_path(void) {
    const char *paths = "";
    for (uint32_t i = 0; i < options.properties.count; i++) {
        const Property *property = options.properties.items[i];
        if (strcmp(property->name, "java.class.path") == 0) paths = property->value;
    }
    return paths;
}

bool builtin_path_find(const Loader *loader, const Symbol *name, BootFile *found) {
    if (loader->kind != LOADER_PLATFORM && loader->kind != LOADER_APPLICATION) return false;
    WORLD_SCOPED char *file_name = world_format("%s.class", name->text);
    const Package *package = package_find(loader, package_name_of(name));
    if (package && package->module->name) {
        return search_module(package->module, name, file_name, found);
    }
    /* The library's own packages belong to its parents, whatever the class path has. */
    if (loader->kind == LOADER_PLATFORM || is_reserved_name(name->text)) return false;
    return search_paths(class_path(), file_name, found) ||
           search_list(agents_jars, file_name, found);
}
