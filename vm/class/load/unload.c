/* How long a class lives. A loader keeps its classes through a list on the Java side, and a mirror
 * keeps its loader, so the collector needs to be told only of the links between classes. */
#include "../loading.h"
#include "../pool.h"
#include "vitro/runtime/observer.h"

bool class_is_permanent(const Class *class) {
    return class->is_permanent;
}

static void visit_mirror(Class *class, ReferenceVisitor visit, void *context) {
    if (class && !class->is_permanent) visit(&class->mirror, context);
}

void class_visit_dependencies(Class *class, ReferenceVisitor visit, void *context) {
    visit_mirror(class->super, visit, context);
    visit_mirror(class->component, visit, context);
    visit_mirror(class->array_class, visit, context);
    visit_mirror(class->nest_host, visit, context);
    for (int i = 0; i < class->interface_count; i++) {
        visit_mirror(class->interfaces[i], visit, context);
    }
}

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
