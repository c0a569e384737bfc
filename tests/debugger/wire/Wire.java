package wire;

import static wire.Encoder.group;
import static wire.Modifiers.SUSPEND_ALL;

import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Sources;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import wire.Connection.Composite;
import wire.Connection.Reply;

/** A debugging session in bare packets. The current thread is that of the last event. */
public final class Wire {
    public static final int SINGLE_THREADED = 1;

    private final Debuggee debuggee;
    private final Connection connection;
    private Id thread;

    public Wire(Debuggee debuggee, Connection connection) {
        this.debuggee = debuggee;
        this.connection = connection;
    }

    public static Wire attach(Debuggee debuggee) throws Exception {
        return new Wire(debuggee, Connection.to(debuggee.run(), debuggee.awaitPort()));
    }

    /** Starts the program, and leaves it held before main. */
    public static Wire start(Launch launch) throws Exception {
        Wire wire = attach(launch.suspended());
        wire.await();
        return wire;
    }

    public static Wire startAt(Run run, Class<?> target, String label, String... options)
            throws Exception {
        Wire wire = start(Launch.of(run, target).options(options));
        wire.runTo(target, label);
        return wire;
    }

    public Debuggee debuggee() {
        return debuggee;
    }

    public Connection connection() {
        return connection;
    }

    public Id thread() {
        return thread;
    }

    public CompletableFuture<Reply> send(Command command, Object... items) throws IOException {
        return connection.send(command, items);
    }

    /** The reply to a command that must succeed. */
    public Row call(Command command, Object... items) throws IOException {
        return send(command, items).join().row();
    }

    public ErrorCode error(Command command, Object... items) throws IOException {
        return send(command, items).join().error();
    }

    /** As {@link #call}, and notes the reply. */
    public Row show(Command command, Object... items) throws IOException {
        return show(send(command, items));
    }

    public Row show(CompletableFuture<Reply> reply) throws IOException {
        Row row = reply.join().row();
        debuggee.run().note(reply.join().command().name(), describe(row));
        return row;
    }

    public String describe(Object item) throws IOException {
        return new Printer(this).print(item);
    }

    public int request(EventKind kind, byte policy, Object[]... modifiers) throws IOException {
        return call(Command.REQUEST_SET, kind, policy, List.<Object[]>of(modifiers)).integer(0);
    }

    public void clear(EventKind kind, int request) throws IOException {
        call(Command.REQUEST_CLEAR, kind, request);
    }

    public Composite await() throws IOException, InterruptedException {
        Composite composite = connection.awaitEvents();
        if (composite.first().kind().layout.startsWith("o")) {
            thread = composite.first().row().id(0);
        }
        return composite;
    }

    /** Resumes all threads, and notes the next events. */
    public Composite resume() throws IOException, InterruptedException {
        send(Command.VM_RESUME);
        Composite composite = await();
        debuggee.run().note("events", describe(composite.events()));
        return composite;
    }

    /** The class with that signature. If it is not loaded yet, the program runs until it is. */
    public Id type(String signature) throws IOException, InterruptedException {
        List<Row> loaded = call(Command.VM_CLASSES_BY_SIGNATURE, signature).rows(0);
        if (!loaded.isEmpty()) {
            return loaded.get(0).id(1);
        }
        String name = signature.substring(1, signature.length() - 1).replace('/', '.');
        int request = request(EventKind.CLASS_PREPARE, SUSPEND_ALL, Modifiers.classMatch(name));
        send(Command.VM_RESUME);
        Id prepared = await().first().row().id(2);
        clear(EventKind.CLASS_PREPARE, request);
        return prepared;
    }

    public Id type(Class<?> target) throws IOException, InterruptedException {
        return type(target.descriptorString());
    }

    /** The first method whose name and signature together begin so. */
    public Id method(Id type, String start) throws IOException {
        return member(Command.TYPE_METHODS, type, start.contains("(") ? start : start + "(");
    }

    public Id field(Id type, String name) throws IOException {
        return member(Command.TYPE_FIELDS, type, name);
    }

    public Value staticValue(Id type, String name) throws IOException {
        return call(Command.TYPE_GET_VALUES, type, List.of(field(type, name))).first().value(0);
    }

    public void setStatic(Id type, String name, Value value) throws IOException {
        call(Command.CLASS_SET_VALUES, type, one(field(type, name), value.untagged()));
    }

    public Id typeOf(Id object) throws IOException {
        return call(Command.OBJECT_REFERENCE_TYPE, object).id(1);
    }

    public Id newString(String text) throws IOException {
        return call(Command.VM_CREATE_STRING, text).id(0);
    }

    public Location location(Class<?> target, String label)
            throws IOException, InterruptedException {
        Id type = type(target);
        int line = Sources.line(target, label);
        for (Row method : call(Command.TYPE_METHODS_WITH_GENERIC, type).rows(0)) {
            for (Row entry : call(Command.METHOD_LINE_TABLE, type, method.id(0)).rows(2)) {
                if (entry.integer(1) == line) {
                    return new Location(type, method.id(0), entry.number(0));
                }
            }
        }
        throw new IllegalArgumentException("no code at the line marked " + label);
    }

    public int breakpoint(Location location) throws IOException {
        return request(EventKind.BREAKPOINT, SUSPEND_ALL, Modifiers.locationOnly(location));
    }

    public void runTo(Class<?> target, String label) throws IOException, InterruptedException {
        int request = breakpoint(location(target, label));
        resume();
        clear(EventKind.BREAKPOINT, request);
    }

    /** A frame of the current thread: its id and its location. */
    public Row frame(int depth) throws IOException {
        return call(Command.THREAD_FRAMES, thread, depth, 1).first();
    }

    public Value local(int depth, int slot, char tag) throws IOException {
        Id frame = frame(depth).id(0);
        return call(Command.FRAME_GET_VALUES, thread, frame, one(slot, tag)).first().value(0);
    }

    public CompletableFuture<Reply> invokeStatic(Id type, String name, Value... arguments)
            throws IOException {
        return send(Command.CLASS_INVOKE_METHOD, type, thread, method(type, name),
                List.of(arguments), SINGLE_THREADED);
    }

    /** A list with one repetition, made of these items. */
    public static List<Object[]> one(Object... items) {
        return List.<Object[]>of(group(items));
    }

    private Id member(Command listing, Id type, String start) throws IOException {
        for (Row member : call(listing, type).rows(0)) {
            String name = member.string(1);
            boolean isMethod = start.contains("(");
            if (isMethod ? (name + member.string(2)).startsWith(start) : name.equals(start)) {
                return member.id(0);
            }
        }
        throw new IllegalArgumentException("no member " + start);
    }
}
