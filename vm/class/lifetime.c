/* How long a class lives. A loader keeps its classes through a list on the Java side, and a mirror
 * keeps its loader, so the collector needs to be told only of the links between classes. */
#include "vitro/class/class.h"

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
