/* The VirtualMachine command set, but for RedefineClasses. */
#include <stdlib.h>
#include <string.h>

#include "../connection.h"
#include "../events.h"
#include "../session.h"
#include "../settings.h"
#include "../thread_ids.h"
#include "../threads.h"
#include "commands.h"

COMMAND(virtual_machine_version) {
    SCOPED_BUFFER(description);
    buffer_format(&description, "Java Debug Wire Protocol version %d.0\nVitro " VITRO_VERSION,
                  debug_release());
    write_string(out, description.data);
    write_i32(out, debug_release());
    write_i32(out, 0); /* the minor version */
    write_java_string(out, debug_property("java.version"));
    write_java_string(out, debug_property("java.vm.name"));
    return ERROR_NONE;
}

COMMAND(virtual_machine_classes_by_signature) {
    Bytes wanted = read_bytes(in);
    if (in->error) return in->error;
    size_t place = reserve_i32(out);
    int32_t count = 0;
    SCOPED_BUFFER(signature);
    for (const ClassRecord *class = NULL; (class = debug_next_class(class));) {
        signature.length = 0;
        debug_append_signature(&signature, class);
        if (!text_equals(wanted, signature.data, signature.length)) continue;
        write_tagged_class(out, class);
        write_i32(out, debug_class_status(class));
        count++;
    }
    patch_i32(out, place, count);
    return ERROR_NONE;
}

static DebugError write_all_classes(Writer *out, bool with_generic) {
    size_t place = reserve_i32(out);
    int32_t count = 0;
    for (const ClassRecord *class = NULL; (class = debug_next_class(class)); count++) {
        write_tagged_class(out, class);
        write_signature(out, class);
        if (with_generic) write_class_generic_signature(out, class);
        write_i32(out, debug_class_status(class));
    }
    patch_i32(out, place, count);
    return ERROR_NONE;
}

COMMAND(virtual_machine_all_classes) {
    return write_all_classes(out, false);
}

COMMAND(virtual_machine_all_classes_with_generic) {
    return write_all_classes(out, true);
}

COMMAND(virtual_machine_all_threads) {
    SCOPED_LIST(threads);
    Thread *(*next)(const Thread *) =
        agent_settings()->lists_virtual_threads ? debug_next_of_all_threads : debug_next_thread;
    for (Thread *thread = NULL; (thread = next(thread));) {
        list_add(&threads, debug_thread_object(thread));
    }
    write_objects(out, &threads, write_object);
    return ERROR_NONE;
}

COMMAND(virtual_machine_top_level_thread_groups) {
    Object *group = debug_top_group();
    write_i32(out, group ? 1 : 0);
    if (group) write_object(out, group);
    return ERROR_NONE;
}

COMMAND(virtual_machine_dispose) {
    session_after_reply(connection_close);
    return ERROR_NONE;
}

COMMAND(virtual_machine_id_sizes) {
    enum { ID_KINDS = 5 }; /* field, method, object, reference type, frame */
    for (int i = 0; i < ID_KINDS; i++) {
        write_i32(out, ID_SIZE);
    }
    return ERROR_NONE;
}

COMMAND(virtual_machine_suspend) {
    threads_suspend_all();
    return ERROR_NONE;
}

COMMAND(virtual_machine_resume) {
    threads_resume_all();
    threads_go_on();
    return ERROR_NONE;
}

static int32_t exit_status;

static void exit_vm(void) {
    connection_drain();
    debug_change(&(Change){.kind = CHANGE_EXIT, .index = exit_status}, NULL);
}

COMMAND(virtual_machine_exit) {
    exit_status = read_i32(in);
    if (in->error) return in->error;
    session_after_reply(exit_vm);
    return ERROR_NONE;
}

COMMAND(virtual_machine_create_string) {
    Bytes text = read_bytes(in);
    if (in->error) return in->error;
    Object *string = NULL;
    DebugError error = debug_change(&(Change){.kind = CHANGE_NEW_STRING, .data = text}, &string);
    write_object(out, string);
    threads_release_unless_stopped();
    return error;
}

static DebugError write_capabilities(Writer *out, int count) {
    /* Vitro has all that the protocol defines. The rest are reserved. */
    enum { DEFINED_CAPABILITIES = 21 };
    for (int i = 0; i < count; i++) {
        write_u8(out, i < DEFINED_CAPABILITIES);
    }
    return ERROR_NONE;
}

COMMAND(virtual_machine_capabilities) {
    enum { FIRST_CAPABILITIES = 7 };
    return write_capabilities(out, FIRST_CAPABILITIES);
}

COMMAND(virtual_machine_capabilities_new) {
    enum { ALL_CAPABILITIES = 32 };
    return write_capabilities(out, ALL_CAPABILITIES);
}

static void write_path_list(Writer *out, const Object *string) {
    SCOPED_BUFFER(paths);
    if (string) debug_append_string(&paths, string, true);
    size_t place = reserve_i32(out);
    int32_t count = 0;
    for (char *rest = paths.length > 0 ? paths.data : NULL; rest; count++) {
        write_string(out, strsep(&rest, ":"));
    }
    patch_i32(out, place, count);
}

COMMAND(virtual_machine_class_paths) {
    write_java_string(out, debug_property("user.dir"));
    write_path_list(out, debug_property("java.class.path"));
    write_i32(out, 0); /* there has been no boot class path since JDK 9 */
    return ERROR_NONE;
}

COMMAND(virtual_machine_dispose_objects) {
    for (int32_t left = read_count(in, ID_SIZE + sizeof(int32_t)); left > 0; left--) {
        uint64_t id = id_from_wire(read_u64(in));
        if (debug_unshare_object(id, read_i32(in))) {
            debug_change(&(Change){.kind = CHANGE_UNPIN, .object = id}, NULL);
        }
    }
    return in->error;
}

COMMAND(virtual_machine_hold_events) {
    events_hold(true);
    return ERROR_NONE;
}

COMMAND(virtual_machine_release_events) {
    events_hold(false);
    return ERROR_NONE;
}

COMMAND(virtual_machine_set_default_stratum) {
    Bytes stratum = read_bytes(in);
    if (in->error) return in->error;
    debug_set_default_stratum(stratum);
    return ERROR_NONE;
}

/* A class that is not valid has no instances, which is no error. */
static const ClassRecord *read_counted_class(Reader *in) {
    Reader id = *in;
    read_u64(in);
    return read_class_or_null(&id);
}

COMMAND(virtual_machine_instance_counts) {
    int32_t count = read_count(in, ID_SIZE);
    if (in->error) return in->error;
    Table counts = {.outside = true};
    debug_count_instances(&counts);
    write_i32(out, count);
    for (int32_t i = 0; i < count; i++) {
        const ClassRecord *class = read_counted_class(in);
        write_u64(out, class ? (uintptr_t)table_get(&counts, class->number) : 0);
    }
    table_clear(&counts);
    return ERROR_NONE;
}

COMMAND(virtual_machine_all_modules) {
    SCOPED_LIST(modules);
    debug_all_modules(&modules);
    write_objects(out, &modules, write_object);
    return ERROR_NONE;
}
