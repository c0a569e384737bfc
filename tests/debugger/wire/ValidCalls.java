package wire;

import static wire.Command.*;
import static wire.Modifiers.SUSPEND_NONE;
import static wire.Wire.SINGLE_THREADED;
import static wire.Wire.one;

import harness.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import targets.Specimen;

/** A correct use of each command, in an order in which all of them succeed. */
final class ValidCalls {
    /** A command with its arguments, and whether both VMs must give the same reply. */
    record Call(Command command, List<Object> items, boolean isComparable) {}

    private final List<Call> calls = new ArrayList<>();
    private final Specimens ids;

    private ValidCalls(Specimens ids) {
        this.ids = ids;
    }

    static List<Call> on(Specimens ids) throws IOException {
        ValidCalls valid = new ValidCalls(ids);
        valid.addMachine();
        valid.addTypes();
        valid.addObjects();
        valid.addThreads();
        valid.addRequests();
        valid.addFrames();
        valid.addInvocations();
        valid.addDisturbances();
        return valid.calls;
    }

    private void addMachine() {
        for (Command listing : List.of(VM_VERSION, VM_ALL_CLASSES, VM_ALL_CLASSES_WITH_GENERIC,
                VM_ALL_THREADS, VM_ALL_MODULES, VM_CAPABILITIES_NEW)) {
            addUncompared(listing);
        }
        for (Command command : List.of(VM_TOP_LEVEL_THREAD_GROUPS, VM_ID_SIZES, VM_CAPABILITIES,
                VM_CLASS_PATHS, VM_SUSPEND, VM_RESUME, VM_HOLD_EVENTS, VM_RELEASE_EVENTS)) {
            add(command);
        }
        add(VM_CLASSES_BY_SIGNATURE, "Ltargets/Specimen;");
        add(VM_CLASSES_BY_SIGNATURE, "[[J");
        add(VM_CLASSES_BY_SIGNATURE, "Lno/Such;");
        add(VM_CREATE_STRING, "made");
        add(VM_SET_DEFAULT_STRATUM, "Java");
        add(VM_INSTANCE_COUNTS, List.of(ids.type, ids.named));
    }

    private void addTypes() throws IOException {
        for (Id type : List.of(ids.type, ids.named, ids.arrayType)) {
            for (Command command : List.of(TYPE_SIGNATURE, TYPE_CLASS_LOADER, TYPE_MODIFIERS,
                    TYPE_METHODS, TYPE_STATUS, TYPE_INTERFACES, TYPE_CLASS_OBJECT,
                    TYPE_SIGNATURE_WITH_GENERIC, TYPE_METHODS_WITH_GENERIC, TYPE_MODULE)) {
                add(command, type);
            }
        }
        for (Command command : List.of(TYPE_FIELDS, TYPE_FIELDS_WITH_GENERIC)) {
            add(command, ids.named);
            add(command, ids.arrayType);
            addUncompared(command, ids.type); // HotSpot sets a flag of its own on a generic field.
        }
        for (Command command :
                List.of(TYPE_SOURCE_FILE, TYPE_CLASS_FILE_VERSION, CLASS_SUPERCLASS)) {
            add(command, ids.type);
        }
        add(TYPE_NESTED_TYPES, ids.named);
        addUncompared(TYPE_CONSTANT_POOL, ids.type);
        add(TYPE_INSTANCES, ids.type, 0);
        add(CLASS_SET_VALUES, ids.type,
                one(ids.field("anything"), Value.of(ids.string).untagged()));
        add(TYPE_GET_VALUES, ids.type, List.of(ids.field("CONSTANT"), ids.field("anything")));
        add(ARRAY_TYPE_NEW_INSTANCE, ids.arrayType, 3);
        for (Command command : List.of(METHOD_LINE_TABLE, METHOD_VARIABLE_TABLE, METHOD_BYTECODES,
                METHOD_IS_OBSOLETE, METHOD_VARIABLE_TABLE_WITH_GENERIC)) {
            add(command, ids.type, ids.method("add"));
        }
    }

    private void addObjects() throws IOException {
        for (Command command : List.of(OBJECT_REFERENCE_TYPE, OBJECT_MONITOR_INFO,
                OBJECT_DISABLE_COLLECTION, OBJECT_ENABLE_COLLECTION, OBJECT_IS_COLLECTED)) {
            add(command, ids.object);
        }
        add(OBJECT_SET_VALUES, ids.object, one(ids.field("number"), Value.of(30).untagged()));
        add(OBJECT_GET_VALUES, ids.object, List.of(ids.field("number"), ids.field("texts")));
        add(OBJECT_REFERRING_OBJECTS, ids.numbers, 0);
        add(STRING_VALUE, ids.string);
        add(ARRAY_LENGTH, ids.numbers);
        add(ARRAY_SET_VALUES, ids.numbers, 1, List.of(Value.of(20).untagged()));
        add(ARRAY_GET_VALUES, ids.numbers, 0, 3);
        add(ARRAY_GET_VALUES, ids.texts, 0, 2);
        addUncompared(LOADER_VISIBLE_CLASSES, ids.loader);
        add(CLASS_OBJECT_REFLECTED_TYPE, ids.classObject);
        add(MODULE_NAME, ids.module);
        add(MODULE_CLASS_LOADER, ids.module);
    }

    private void addThreads() {
        for (Command command : List.of(THREAD_NAME, THREAD_SUSPEND, THREAD_SUSPEND_COUNT,
                THREAD_RESUME, THREAD_STATUS, THREAD_THREAD_GROUP, THREAD_FRAME_COUNT,
                THREAD_OWNED_MONITORS, THREAD_CURRENT_CONTENDED_MONITOR,
                THREAD_OWNED_MONITORS_STACK_DEPTH_INFO)) {
            add(command, ids.thread);
        }
        add(THREAD_FRAMES, ids.thread, 0, -1);
        for (Command command : List.of(GROUP_NAME, GROUP_PARENT, GROUP_CHILDREN)) {
            add(command, ids.threadGroup);
        }
    }

    private void addRequests() throws IOException {
        addRequest(
                EventKind.BREAKPOINT, Modifiers.locationOnly(new Location(ids.type, ids.mix, 0)));
        addRequest(EventKind.FIELD_ACCESS, Modifiers.fieldOnly(ids.type, ids.field("large")));
        addRequest(EventKind.THREAD_DEATH, Modifiers.threadOnly(ids.thread));
        addRequest(EventKind.CLASS_PREPARE, Modifiers.classOnly(ids.type));
        add(REQUEST_CLEAR, EventKind.BREAKPOINT, Integer.MAX_VALUE);
        add(REQUEST_CLEAR_ALL_BREAKPOINTS);
    }

    private void addFrames() {
        add(FRAME_SET_VALUES, ids.thread, ids.frame, one(Specimens.INT_SLOT, Value.of(33)));
        add(FRAME_GET_VALUES, ids.thread, ids.frame, one(Specimens.INT_SLOT, 'I'));
        add(FRAME_THIS_OBJECT, ids.thread, ids.frame);
        add(FRAME_POP_FRAMES, ids.thread, ids.frame);
    }

    private void addInvocations() throws IOException {
        List<Value> none = List.of();
        add(CLASS_INVOKE_METHOD, ids.type, ids.thread, ids.method("collect"), none,
                SINGLE_THREADED);
        add(CLASS_NEW_INSTANCE, ids.type, ids.thread, ids.method("<init>(I)"),
                List.of(Value.of(-1)), SINGLE_THREADED);
        add(INTERFACE_INVOKE_METHOD, ids.named, ids.thread, ids.wire.method(ids.named, "prefix"),
                none, SINGLE_THREADED);
        add(OBJECT_INVOKE_METHOD, ids.object, ids.thread, ids.type, ids.method("describe"), none,
                SINGLE_THREADED);
    }

    private void addDisturbances() throws IOException {
        add(VM_REDEFINE_CLASSES, one(ids.type, Sources.classFile(Specimen.class)));
        add(THREAD_INTERRUPT, ids.helper);
        add(THREAD_STOP, ids.helper, ids.exception);
        add(THREAD_FORCE_EARLY_RETURN, ids.thread, Value.VOID);
        add(VM_DISPOSE_OBJECTS, one(ids.texts, 1));
    }

    private void addRequest(EventKind kind, Object[] modifier) {
        addUncompared(REQUEST_SET, kind, SUSPEND_NONE, one(modifier));
    }

    private void add(Command command, Object... items) {
        calls.add(new Call(command, List.of(items), true));
    }

    private void addUncompared(Command command, Object... items) {
        calls.add(new Call(command, List.of(items), false));
    }
}
