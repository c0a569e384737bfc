package wire;

import static wire.Command.*;
import static wire.Modifiers.SUSPEND_ALL;
import static wire.Modifiers.SUSPEND_NONE;
import static wire.Modifiers.SUSPEND_THREAD;
import static wire.Wire.SINGLE_THREADED;

import harness.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import wire.Connection.Composite;
import wire.Connection.Event;
import wire.Connection.Reply;

/** The requests that IntelliJ sends for the actions that every session repeats. */
final class Ide {
    /** Stands for com.intellij.rt.*, where IntelliJ's own agent is. */
    private static final String AGENT_PACKAGE = "agent.*";
    private static final List<String> STEP_FILTERS = List.of("com.sun.*", "java.*", "javax.*",
            "org.omg.*", "sun.*", "jdk.internal.*", "junit.*", "org.junit.*", AGENT_PACKAGE,
            "com.yourkit.runtime.*", "com.springsource.loaded.*", "org.springsource.loaded.*",
            "javassist.*", "org.apache.webbeans.*", "com.ibm.ws.*", "kotlin.*");

    private final Run run;
    private final Wire wire;
    /** IntelliJ lists the classes once, and then trusts the events. */
    private final Map<String, Id> classes = new HashMap<>();
    private int stepRequest;

    Ide(Wire wire) {
        this.wire = wire;
        run = wire.debuggee().run();
    }

    void attach() throws Exception {
        wire.await();
        wire.show(VM_ID_SIZES);
        wire.request(EventKind.CLASS_PREPARE, SUSPEND_NONE);
        wire.request(EventKind.CLASS_UNLOAD, SUSPEND_NONE);
        run.note("version", wire.call(VM_VERSION).string(3));
        wire.show(VM_CAPABILITIES);
        wire.call(VM_CAPABILITIES_NEW);
        List<CompletableFuture<Reply>> supertypes = new ArrayList<>();
        for (Row type : wire.call(VM_ALL_CLASSES_WITH_GENERIC).rows(0)) {
            classes.put(type.string(2), type.id(1));
            if (type.items().get(0).equals(Location.CLASS_TAG)) {
                supertypes.add(wire.send(CLASS_SUPERCLASS, type.id(1)));
            }
            supertypes.add(wire.send(TYPE_INTERFACES, type.id(1)));
        }
        supertypes.forEach(reply -> reply.join().row());
        Id system = wire.call(VM_TOP_LEVEL_THREAD_GROUPS).first().id(0);
        wire.show(GROUP_NAME, system);
        wire.show(GROUP_NAME, wire.call(GROUP_CHILDREN, system).rows(1).get(0).id(0));
        wire.request(EventKind.THREAD_START, SUSPEND_NONE);
        wire.request(EventKind.THREAD_DEATH, SUSPEND_NONE);
    }

    /** The class, from the cache. If it is not there yet, the program runs until it is. */
    Id type(Class<?> target) throws Exception {
        while (!classes.containsKey(target.descriptorString())) {
            Object[] pattern = Modifiers.classMatch(target.getNestHost().getName() + "*");
            int request = wire.request(EventKind.CLASS_PREPARE, SUSPEND_THREAD, pattern);
            wire.send(VM_RESUME);
            awaitStop();
            wire.clear(EventKind.CLASS_PREPARE, request);
        }
        return classes.get(target.descriptorString());
    }

    int breakpoint(Class<?> target, String label) throws Exception {
        type(target);
        return wire.breakpoint(wire.location(target, label));
    }

    void runTo(Class<?> target, String label) throws Exception {
        int request = breakpoint(target, label);
        resume();
        wire.clear(EventKind.BREAKPOINT, request);
    }

    Composite resume() throws Exception {
        wire.send(VM_RESUME);
        Composite stop = awaitStop();
        run.note("stop", wire.describe(stop.events()));
        return stop;
    }

    /** Takes in the events that suspend nothing, and returns the first that do. */
    Composite awaitStop() throws Exception {
        while (true) {
            Composite composite = wire.await();
            for (Event event : composite.events()) {
                if (event.kind() == EventKind.CLASS_PREPARE) {
                    classes.put(event.row().string(3), event.row().id(2));
                }
            }
            if (composite.policy() != SUSPEND_NONE) {
                return composite;
            }
        }
    }

    Composite step(int depth) throws Exception {
        List<Object[]> modifiers = new ArrayList<>();
        modifiers.add(Modifiers.step(wire.thread(), Modifiers.STEP_LINE, depth));
        STEP_FILTERS.forEach(pattern -> modifiers.add(Modifiers.classExclude(pattern)));
        modifiers.add(Modifiers.count(1));
        wire.send(REQUEST_CLEAR, EventKind.SINGLE_STEP, stepRequest);
        CompletableFuture<Reply> set =
                wire.send(REQUEST_SET, EventKind.SINGLE_STEP, SUSPEND_ALL, modifiers);
        Composite stop = resume();
        stepRequest = set.join().row().integer(0);
        return stop;
    }

    /** Fills the frames and variables views. */
    void showStop() throws Exception {
        Id thread = wire.thread();
        List<CompletableFuture<Reply>> replies = List.of(wire.send(THREAD_FRAME_COUNT, thread),
                wire.send(THREAD_NAME, thread), wire.send(THREAD_STATUS, thread),
                wire.send(THREAD_FRAMES, thread, 0, 1));
        for (CompletableFuture<Reply> reply : replies) {
            wire.show(reply);
        }
        Row frame = wire.frame(0);
        wire.show(FRAME_THIS_OBJECT, thread, frame.id(0));
        Row values = wire.show(FRAME_GET_VALUES, thread, frame.id(0), slotsInScope(frame));
        for (Row variable : values.rows(0)) {
            if (variable.value(0).tag() == 'L') {
                wire.call(OBJECT_DISABLE_COLLECTION, variable.value(0).id());
                invoke(variable.value(0).id(), Object.class, "toString");
            }
        }
    }

    /** Calls a method, as declared in that class, on the stopped thread alone. */
    Value invoke(Id object, Class<?> declarer, String method, Value... arguments) throws Exception {
        Id type = type(declarer);
        Value result = wire.show(OBJECT_INVOKE_METHOD, object, wire.thread(), wire.typeOf(object),
                wire.method(type, method), List.of(arguments), SINGLE_THREADED).value(0);
        if (Value.isObject(result.tag())) {
            wire.call(OBJECT_DISABLE_COLLECTION, result.id());
        }
        return result;
    }

    /** Has the program load and initialise a class, which an evaluation may need. */
    Id load(String name, Id loader) throws Exception {
        List<Value> arguments =
                List.of(Value.of(newString(name)), Value.of(true), Value.of(loader));
        Id type = type(Class.class);
        Id forName = wire.method(type, "forName(Ljava/lang/String;Z");
        Row result = wire.call(
                CLASS_INVOKE_METHOD, type, wire.thread(), forName, arguments, SINGLE_THREADED);
        return wire.show(CLASS_OBJECT_REFLECTED_TYPE, result.value(0).id()).id(1);
    }

    Id newString(String text) throws IOException {
        return pinned(wire.newString(text));
    }

    Id newArray(Class<?> type, int length) throws Exception {
        Id arrayType = load(type.getName(), Id.NO_OBJECT);
        return pinned(wire.call(ARRAY_TYPE_NEW_INSTANCE, arrayType, length).value(0).id());
    }

    Id newObject(Class<?> target, String constructor, Value... arguments) throws Exception {
        Id type = load(target.getName(), Id.NO_OBJECT);
        Row result = wire.show(CLASS_NEW_INSTANCE, type, wire.thread(),
                wire.method(type, constructor), List.of(arguments), SINGLE_THREADED);
        return pinned(result.value(0).id());
    }

    private Id pinned(Id object) throws IOException {
        wire.call(OBJECT_DISABLE_COLLECTION, object);
        return object;
    }

    private List<Object[]> slotsInScope(Row frame) throws IOException {
        Location place = frame.location(1);
        List<Object[]> slots = new ArrayList<>();
        Row table = wire.show(METHOD_VARIABLE_TABLE_WITH_GENERIC, place.type(), place.method());
        for (Row variable : table.rows(1)) {
            long offset = place.index() - variable.number(0);
            if (offset >= 0 && offset < variable.integer(4) && !variable.string(1).equals("this")) {
                slots.add(Encoder.group(variable.integer(5), variable.string(2).charAt(0)));
            }
        }
        return slots;
    }
}
