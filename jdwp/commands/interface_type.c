/* The InterfaceType command set. */
#include "commands.h"

COMMAND(interface_type_invoke_method) {
    const ClassRecord *interface = read_class_tagged(in, TAG_INTERFACE);
    Thread *thread = read_live_thread(in);
    return invocation_begin(in, INVOKE_STATIC, thread, interface, NULL);
}
