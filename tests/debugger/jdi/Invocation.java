package jdi;

import static com.sun.jdi.ObjectReference.INVOKE_NONVIRTUAL;
import static com.sun.jdi.ObjectReference.INVOKE_SINGLE_THREADED;

import com.sun.jdi.ArrayType;
import com.sun.jdi.ClassType;
import com.sun.jdi.InterfaceType;
import com.sun.jdi.InvocationException;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Run;
import harness.Scenario;
import java.util.List;
import java.util.concurrent.Future;
import targets.Exhausted;
import targets.Failures;
import targets.Named;
import targets.Specimen;

/** Calling the program's methods from the debugger. */
public final class Invocation {
    private static final String SPECIMEN = Specimen.class.getName();

    private Invocation() {}

    @Scenario(eclipse = true)
    public static void methods(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        VirtualMachine vm = session.vm();
        ObjectReference specimen = session.object("specimen");
        List<Value> arguments = List.of(
                vm.mirrorOf(true), vm.mirrorOf((byte) -1), vm.mirrorOf('字'),
                vm.mirrorOf((short) -2), vm.mirrorOf(3), vm.mirrorOf(-4L), vm.mirrorOf(5f),
                vm.mirrorOf(6d), vm.mirrorOf("seven"));
        Method mix = Session.method(specimen.referenceType(), "mix");
        Value mixed =
                specimen.invokeMethod(session.thread(), mix, arguments, INVOKE_SINGLE_THREADED);
        run.expect("mix", "\"true -1 字 -2 3 -4 5.0 6.0 seven\"", Describe.value(mixed));
        Value sum = session.callStatic(SPECIMEN, "add", vm.mirrorOf(2L), vm.mirrorOf(0.5));
        run.expect("static", "2.5", Describe.value(sum));
        run.note("void", Describe.value(session.call(session.object("lambda"), "run")));
        run.note("default", Describe.value(session.call(specimen, "name")));
        run.note("native", Describe.value(session.call(specimen, "getClass")));
        session.noteStack();
        session.step(StepRequest.STEP_OVER);
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void dispatch(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        ThreadReference thread = session.thread();
        ObjectReference specimen = session.object("specimen");
        Method overridden = Session.method(session.type("targets.Ancestor"), "describe");
        Value virtual = specimen.invokeMethod(thread, overridden, List.of(), 0);
        run.expect("virtual", "\"specimen\"", Describe.value(virtual));
        Value exact = specimen.invokeMethod(thread, overridden, List.of(), INVOKE_NONVIRTUAL);
        run.expect("not virtual", "\"ancestor\"", Describe.value(exact));
        InterfaceType named = (InterfaceType) session.type(Named.class.getName());
        Value prefix = named.invokeMethod(thread, Session.method(named, "prefix"), List.of(), 0);
        run.expect("static, of an interface", "\"the \"", Describe.value(prefix));
        Method compare = Session.method(named, "compareTo");
        Value order = specimen.invokeMethod(thread, compare, List.of(specimen), 0);
        run.expect("abstract, of an interface", "0", Describe.value(order));
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void constructorsAndExceptions(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        ClassType type = session.type(Specimen.class);
        Method constructor = type.concreteMethodByName("<init>", "(I)V");
        for (int number : new int[] {77, -1}) {
            List<Value> arguments = List.of(session.vm().mirrorOf(number));
            try {
                ObjectReference made =
                        type.newInstance(session.thread(), constructor, arguments, 0);
                run.note("made", Describe.value(made.getValue(type.fieldByName("number"))));
            } catch (InvocationException thrown) {
                run.note("threw", Describe.value(session.call(thrown.exception(), "toString")));
            }
        }
        session.finish();
    }

    /** Where the stack overflows, and how much heap is left, differ between the VMs. */
    @Scenario(compared = false)
    public static void withStackOrHeapUsedUp(Run run) throws Exception {
        Session session = Session.startAt(run, Exhausted.class, "start", "-Xmx8m");
        session.resumeWith(session.requests().createExceptionRequest(
                session.type(StackOverflowError.class), true, true));
        String name = Exhausted.class.getName();
        Value zero = session.vm().mirrorOf(0);
        run.expect("a deeper call", "InvocationException",
                Session.outcome(() -> session.callStatic(name, "descend", zero)));
        session.resumeWith(session.requests().createExceptionRequest(
                session.type(OutOfMemoryError.class), true, true));
        run.expect("the answer", "42", Describe.value(session.callStatic(name, "answer")));
        ArrayType longs = (ArrayType) session.type(long[].class.getTypeName());
        run.expect("a large array", "VMOutOfMemoryException",
                Session.outcome(() -> longs.newInstance(1 << 20)));
        session.detach();
        session.debuggee().expectEnd(0, "out of stack\nout of heap\n");
    }

    @Scenario
    public static void signaturePolymorphic(Run run) throws Exception {
        Session session = Session.startAt(run, Failures.class, "start");
        ObjectReference handle = session.object("raise");
        Method invoke = Session.method(handle.referenceType(), "invokeExact");
        try {
            handle.invokeMethod(session.thread(), invoke, List.of(), INVOKE_SINGLE_THREADED);
            run.fail("it returned");
        } catch (InvocationException thrown) {
            run.note("threw", Describe.value(thrown.exception()));
        }
        session.finish();
    }

    @Scenario
    public static void breakpointInsideInvoke(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        VirtualMachine vm = session.vm();
        BreakpointRequest inside = session.breakpoint(Specimen.class, "add");
        inside.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        session.enable(inside);
        Future<Value> sum = Background.call(
                () -> session.callStatic(SPECIMEN, "add", vm.mirrorOf(1L), vm.mirrorOf(2.0)));
        session.next();
        session.noteStack();
        session.setLocal("left", vm.mirrorOf(10L));
        session.thread().resume();
        run.expect("sum", "12.0", Describe.value(sum.get()));
        run.expect("suspensions", 1, session.thread().suspendCount());
        session.finish();
    }

    @Scenario
    public static void otherThreadStopsDuringInvoke(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        ThreadReference main = session.thread();
        ClassType type = session.type(Specimen.class);
        List<Value> helper = List.of(session.local("helper"));
        BreakpointRequest inHelper = session.breakpoint(Specimen.class, "help");
        inHelper.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        session.enable(inHelper);
        Future<Value> counter = Background.call(
                () -> type.invokeMethod(main, Session.method(type, "meet"), helper, 0));
        session.next();
        session.noteStack();
        run.expect("the invoke has returned", false, counter.isDone());
        session.thread().resume();
        run.expect("counter", "2", Describe.value(counter.get()));
        run.expect("suspensions", 1, main.suspendCount());
        session.finish();
    }

    @Scenario
    public static void onThreadThatNoEventStopped(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        ClassType type = session.type(Specimen.class);
        ThreadReference other = session.thread("Reference Handler");
        run.expect("invoke", "IncompatibleThreadStateException", Session.outcome(
                () -> type.invokeMethod(other, Session.method(type, "collect"), List.of(), 0)));
        session.finish();
    }
}
