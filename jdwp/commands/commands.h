/* The commands that a debugger may send, and what their handlers share. The protocol's one other
 * command, Event.Composite, goes the other way.
 *
 * A handler reads its arguments, returns the Reader's error if it has one, and writes the body of
 * the reply. What it wrote is dropped if it then returns an error. */
#ifndef JDWP_COMMANDS_H
#define JDWP_COMMANDS_H

#include "../ids.h"

/* The command set, the command, and the handler, which is named as the protocol names the two. */
#define COMMANDS(X)                                                                                \
    X(1, 1, virtual_machine_version)                                                               \
    X(1, 2, virtual_machine_classes_by_signature)                                                  \
    X(1, 3, virtual_machine_all_classes)                                                           \
    X(1, 4, virtual_machine_all_threads)                                                           \
    X(1, 5, virtual_machine_top_level_thread_groups)                                               \
    X(1, 6, virtual_machine_dispose)                                                               \
    X(1, 7, virtual_machine_id_sizes)                                                              \
    X(1, 8, virtual_machine_suspend)                                                               \
    X(1, 9, virtual_machine_resume)                                                                \
    X(1, 10, virtual_machine_exit)                                                                 \
    X(1, 11, virtual_machine_create_string)                                                        \
    X(1, 12, virtual_machine_capabilities)                                                         \
    X(1, 13, virtual_machine_class_paths)                                                          \
    X(1, 14, virtual_machine_dispose_objects)                                                      \
    X(1, 15, virtual_machine_hold_events)                                                          \
    X(1, 16, virtual_machine_release_events)                                                       \
    X(1, 17, virtual_machine_capabilities_new)                                                     \
    X(1, 18, virtual_machine_redefine_classes)                                                     \
    X(1, 19, virtual_machine_set_default_stratum)                                                  \
    X(1, 20, virtual_machine_all_classes_with_generic)                                             \
    X(1, 21, virtual_machine_instance_counts)                                                      \
    X(1, 22, virtual_machine_all_modules)                                                          \
    X(2, 1, reference_type_signature)                                                              \
    X(2, 2, reference_type_class_loader)                                                           \
    X(2, 3, reference_type_modifiers)                                                              \
    X(2, 4, reference_type_fields)                                                                 \
    X(2, 5, reference_type_methods)                                                                \
    X(2, 6, reference_type_get_values)                                                             \
    X(2, 7, reference_type_source_file)                                                            \
    X(2, 8, reference_type_nested_types)                                                           \
    X(2, 9, reference_type_status)                                                                 \
    X(2, 10, reference_type_interfaces)                                                            \
    X(2, 11, reference_type_class_object)                                                          \
    X(2, 12, reference_type_source_debug_extension)                                                \
    X(2, 13, reference_type_signature_with_generic)                                                \
    X(2, 14, reference_type_fields_with_generic)                                                   \
    X(2, 15, reference_type_methods_with_generic)                                                  \
    X(2, 16, reference_type_instances)                                                             \
    X(2, 17, reference_type_class_file_version)                                                    \
    X(2, 18, reference_type_constant_pool)                                                         \
    X(2, 19, reference_type_module)                                                                \
    X(3, 1, class_type_superclass)                                                                 \
    X(3, 2, class_type_set_values)                                                                 \
    X(3, 3, class_type_invoke_method)                                                              \
    X(3, 4, class_type_new_instance)                                                               \
    X(4, 1, array_type_new_instance)                                                               \
    X(5, 1, interface_type_invoke_method)                                                          \
    X(6, 1, method_line_table)                                                                     \
    X(6, 2, method_variable_table)                                                                 \
    X(6, 3, method_bytecodes)                                                                      \
    X(6, 4, method_is_obsolete)                                                                    \
    X(6, 5, method_variable_table_with_generic)                                                    \
    X(9, 1, object_reference_reference_type)                                                       \
    X(9, 2, object_reference_get_values)                                                           \
    X(9, 3, object_reference_set_values)                                                           \
    X(9, 5, object_reference_monitor_info)                                                         \
    X(9, 6, object_reference_invoke_method)                                                        \
    X(9, 7, object_reference_disable_collection)                                                   \
    X(9, 8, object_reference_enable_collection)                                                    \
    X(9, 9, object_reference_is_collected)                                                         \
    X(9, 10, object_reference_referring_objects)                                                   \
    X(10, 1, string_reference_value)                                                               \
    X(11, 1, thread_reference_name)                                                                \
    X(11, 2, thread_reference_suspend)                                                             \
    X(11, 3, thread_reference_resume)                                                              \
    X(11, 4, thread_reference_status)                                                              \
    X(11, 5, thread_reference_thread_group)                                                        \
    X(11, 6, thread_reference_frames)                                                              \
    X(11, 7, thread_reference_frame_count)                                                         \
    X(11, 8, thread_reference_owned_monitors)                                                      \
    X(11, 9, thread_reference_current_contended_monitor)                                           \
    X(11, 10, thread_reference_stop)                                                               \
    X(11, 11, thread_reference_interrupt)                                                          \
    X(11, 12, thread_reference_suspend_count)                                                      \
    X(11, 13, thread_reference_owned_monitors_stack_depth_info)                                    \
    X(11, 14, thread_reference_force_early_return)                                                 \
    X(11, 15, thread_reference_is_virtual)                                                         \
    X(12, 1, thread_group_reference_name)                                                          \
    X(12, 2, thread_group_reference_parent)                                                        \
    X(12, 3, thread_group_reference_children)                                                      \
    X(13, 1, array_reference_length)                                                               \
    X(13, 2, array_reference_get_values)                                                           \
    X(13, 3, array_reference_set_values)                                                           \
    X(14, 1, class_loader_reference_visible_classes)                                               \
    X(15, 1, event_request_set)                                                                    \
    X(15, 2, event_request_clear)                                                                  \
    X(15, 3, event_request_clear_all_breakpoints)                                                  \
    X(16, 1, stack_frame_get_values)                                                               \
    X(16, 2, stack_frame_set_values)                                                               \
    X(16, 3, stack_frame_this_object)                                                              \
    X(16, 4, stack_frame_pop_frames)                                                               \
    X(17, 1, class_object_reference_reflected_type)                                                \
    X(18, 1, module_reference_name)                                                                \
    X(18, 2, module_reference_class_loader)

#define COMMAND(handler)                                                                           \
    DebugError handler(__attribute__((unused)) Reader *in, __attribute__((unused)) Writer *out)

#define DECLARE_COMMAND(set, number, handler) COMMAND(handler);
COMMANDS(DECLARE_COMMAND)

static inline Bytes bytes_of_value(const PlainValue *value) {
    return (Bytes){(const uint8_t *)value, sizeof *value};
}

/* Reads a count and that many fields of the class, for GetValues, or fields and values, for
 * SetValues. With no object, they must be static. */
DebugError get_field_values(Reader *in, Writer *out, const ClassRecord *class, Object *object);
DebugError set_field_values(Reader *in, const ClassRecord *class, Object *object);

/* Reads a method of the class, its arguments and the options, and starts the invocation, whose
 * reply is sent by invocation_finish. */
DebugError invocation_begin(Reader *in, InvokeKind kind, Thread *thread, const ClassRecord *class,
                            Object *receiver);
void invocation_finish(const Event *event);

void redefinition_finish(const Event *event);
/* Call this when the debugger detaches, so that a redefinition in progress sends no reply. */
void redefinition_abandon(void);

#endif
