package jdi;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.event.VMStartEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Sources;
import java.util.ArrayList;
import java.util.List;

/**
 * A JDI connection, with the few moves that most scenarios are made of. The current thread is that
 * of the last event. The moves note the events that they stop at.
 */
public final class Session {
    /** What debuggers leave out when they step. */
    public static final String[] LIBRARY = {"java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*"};

    private final Run run;
    private final Debuggee debuggee;
    private final VirtualMachine vm;
    private final List<EventRequest> enabled = new ArrayList<>();
    private ThreadReference thread;

    /** Attaches to a program that is already running. */
    public Session(Debuggee debuggee) throws Exception {
        this.debuggee = debuggee;
        run = debuggee.run();
        vm = Connectors.attach(run.client(), debuggee.awaitPort());
    }

    /** Starts the program, and leaves it held before main. */
    public static Session start(Launch launch) throws Exception {
        return start(launch.suspended());
    }

    /** Attaches to a program that is held before main. */
    public static Session start(Debuggee debuggee) throws Exception {
        Session session = new Session(debuggee);
        session.thread = ((VMStartEvent) session.await().eventIterator().next()).thread();
        return session;
    }

    /** Starts the program, and runs it to the marked line. */
    public static Session startAt(Run run, Class<?> target, String label, String... options)
            throws Exception {
        Session session = start(Launch.of(run, target.getNestHost()).options(options));
        session.runTo(target, label);
        return session;
    }

    public VirtualMachine vm() {
        return vm;
    }

    public Debuggee debuggee() {
        return debuggee;
    }

    public EventRequestManager requests() {
        return vm.eventRequestManager();
    }

    public ThreadReference thread() {
        return thread;
    }

    public ThreadReference thread(String name) {
        return vm.allThreads().stream().filter(each -> each.name().equals(name)).findAny().get();
    }

    public StackFrame frame() throws IncompatibleThreadStateException {
        return thread.frame(0);
    }

    public Value local(String name) throws Exception {
        return frame().getValue(frame().visibleVariableByName(name));
    }

    public ObjectReference object(String localName) throws Exception {
        return (ObjectReference) local(localName);
    }

    public void setLocal(String name, Value value) throws Exception {
        frame().setValue(frame().visibleVariableByName(name), value);
    }

    /** The class of that name. If it is not prepared yet, the program runs until it is. */
    public ReferenceType type(String name) throws InterruptedException {
        for (ReferenceType type : vm.classesByName(name)) {
            if (type.isPrepared()) {
                return type;
            }
        }
        ClassPrepareRequest request = requests().createClassPrepareRequest();
        request.addClassFilter(name);
        request.enable();
        vm.resume();
        ClassPrepareEvent prepared = (ClassPrepareEvent) await().eventIterator().next();
        requests().deleteEventRequest(request);
        return prepared.referenceType();
    }

    public ClassType type(Class<?> target) throws InterruptedException {
        return (ClassType) type(target.getName());
    }

    public Field field(Class<?> target, String name) throws InterruptedException {
        return type(target).fieldByName(name);
    }

    public Value staticValue(Class<?> target, String name) throws InterruptedException {
        return type(target).getValue(field(target, name));
    }

    public Location location(Class<?> target, String label) throws Exception {
        return type(target).locationsOfLine(Sources.line(target, label)).get(0);
    }

    /** Enables a request until {@link #clearRequests}. */
    public <T extends EventRequest> T enable(T request) {
        request.enable();
        enabled.add(request);
        return request;
    }

    public void clearRequests() {
        requests().deleteEventRequests(enabled);
        enabled.clear();
    }

    public BreakpointRequest breakpoint(Class<?> target, String label) throws Exception {
        return requests().createBreakpointRequest(location(target, label));
    }

    public EventSet runTo(Class<?> target, String label) throws Exception {
        return resumeWith(breakpoint(target, label));
    }

    public EventSet runToMethod(String className, String methodName) throws InterruptedException {
        Location start = type(className).methodsByName(methodName).get(0).location();
        return resumeWith(requests().createBreakpointRequest(start));
    }

    /** Steps by line, leaving the class library out. */
    public EventSet step(int depth) throws InterruptedException {
        return step(StepRequest.STEP_LINE, depth, LIBRARY);
    }

    public EventSet step(int size, int depth, String... excluded) throws InterruptedException {
        StepRequest request = requests().createStepRequest(thread, size, depth);
        for (String pattern : excluded) {
            request.addClassExclusionFilter(pattern);
        }
        request.addCountFilter(1);
        return resumeWith(request);
    }

    /** Resumes with the request enabled until the next events, whichever those are. */
    public EventSet resumeWith(EventRequest request) throws InterruptedException {
        request.enable();
        EventSet events = resume();
        requests().deleteEventRequest(request);
        return events;
    }

    public EventSet resume() throws InterruptedException {
        vm.resume();
        return next();
    }

    /** Resumes again and again until the marked line, noting each event on the way. */
    public void noteEventsUntil(Class<?> target, String label) throws Exception {
        BreakpointRequest end = breakpoint(target, label);
        end.enable();
        while (resume().stream().noneMatch(event -> event.request() == end)) {
            // The events have been noted.
        }
        requests().deleteEventRequest(end);
        clearRequests();
    }

    public EventSet next() throws InterruptedException {
        EventSet events = await();
        run.note(Describe.events(events));
        return events;
    }

    /** The next events, not noted. It is an error if they are the program's end. */
    public EventSet await() throws InterruptedException {
        EventSet events = vm.eventQueue().remove();
        for (Event event : events) {
            if (event instanceof LocatableEvent located) {
                thread = located.thread();
            } else if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
                throw new IllegalStateException("the program has ended");
            }
        }
        return events;
    }

    public static Method method(ReferenceType type, String name) {
        return type.methodsByName(name).get(0);
    }

    /** Invokes a method that takes no argument, on the current thread alone. */
    public Value call(ObjectReference object, String name) throws Exception {
        Method method = object.referenceType().methodsByName(name).stream()
                .filter(candidate -> candidate.signature().startsWith("()"))
                .findFirst()
                .orElseThrow();
        return object.invokeMethod(
                thread, method, List.of(), ObjectReference.INVOKE_SINGLE_THREADED);
    }

    /** Invokes a static method, on the current thread alone. */
    public Value callStatic(String className, String name, Value... arguments) throws Exception {
        ClassType type = (ClassType) type(className);
        int options = ClassType.INVOKE_SINGLE_THREADED;
        return type.invokeMethod(thread, method(type, name), List.of(arguments), options);
    }

    /** Notes the current thread's frames, with the variables of those outside the class library. */
    public void noteStack() throws IncompatibleThreadStateException, AbsentInformationException {
        for (StackFrame frame : thread.frames()) {
            boolean isLibrary = frame.location().declaringType().classLoader() == null;
            String variables = isLibrary ? "" : " " + Describe.variables(frame);
            run.note("  " + Describe.location(frame.location()) + variables);
        }
    }

    /** What became of the action: "done", or the name of what it threw. */
    public static String outcome(Background.Action action) {
        try {
            action.run();
            return "done";
        } catch (Exception refusal) {
            return refusal.getClass().getSimpleName();
        }
    }

    /** Detaches, which lets the program run on. */
    public void detach() {
        try {
            vm.dispose();
        } catch (VMDisconnectedException ended) {
            // The program was so near its end that it got there before the reply.
        }
    }

    /** Lets the program run to its end, and notes its output and status. */
    public void finish() throws InterruptedException {
        detach();
        debuggee.noteEnd();
    }
}
