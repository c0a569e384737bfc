/* Unloads a class that a full collection has found unreachable. */
#include "../loading.h"
#include "../pool.h"
#include "vitro/heap/upcalls.h"
#include "vitro/runtime/observer.h"

static void clear_loader(Loader *loader) {
    table_clear(&loader->classes);
    table_clear(&loader->constraints);
    table_clear(&loader->packages);
    table_clear(&loader->modules);
}

void class_unload(Class *class) {
    NOTIFY(class_unloaded, class);
    class->is_unloaded = true;
    class->mirror = NULL;
    class_unregister(class);
    class_forget_member_indexes(class);
    if (!class->file) return;
    pool_clear(class->pool);
    buffer_clear(&class->retransformable);
    /* A class that its loader has recorded dies only with that loader. */
    if (table_get(&class->loader->classes, key_of(class->name)) == class) {
        clear_loader(class->loader);
    }
}
