package jdi;

import com.sun.jdi.Field;
import com.sun.jdi.LongValue;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.StepRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Vm;
import java.util.List;
import rewind.Time;
import targets.Hot;

/** Requests and changes reach code that is already running in its fastest form. */
public final class HotCode {
    private HotCode() {}

    @Scenario
    public static void eachKindOfRequest(Run run) throws Exception {
        Session session = startHot(run);
        suspendInLoop(session, session.thread("main"));
        EventRequestManager requests = session.requests();
        Field value = session.field(Hot.class, "value");
        MethodExitRequest exits = requests.createMethodExitRequest();
        exits.addClassFilter("java.lang.Math");
        for (EventRequest request : List.of(requests.createAccessWatchpointRequest(value),
                     requests.createModificationWatchpointRequest(value), exits,
                     breakpointIn(session, Hot.class, "two"),
                     breakpointIn(session, String.class, "charAt"),
                     breakpointIn(session, String.class, "isLatin1"))) {
            request.addCountFilter(1);
            // JDI would drop an event that came before the reply with its request's id.
            request.enable();
            session.resume();
        }
    }

    /** Wherever a suspension finds the loop, its sum is twice its count, or one addition ahead. */
    @Scenario(compared = false)
    public static void localsAtAnySuspension(Run run) throws Exception {
        Session session = startHot(run);
        ThreadReference main = session.thread("main");
        for (int round = 0; round < 100; round++) {
            StackFrame frame = suspendInLoop(session, main);
            long lead = local(frame, "sum") - 2 * local(frame, "count");
            run.check("the sum leads by " + lead, lead == 0 || lead == 2);
            if (round % 2 == 0) {
                var before = main.frame(0).location();
                session.resumeWith(session.requests().createStepRequest(
                        main, StepRequest.STEP_MIN, StepRequest.STEP_OVER));
                boolean hasMoved = !before.equals(main.frame(0).location());
                run.check("a step moves on", hasMoved || before.codeIndex() == 0);
            }
            session.vm().resume();
        }
        StackFrame frame = suspendInLoop(session, main);
        frame.setValue(frame.visibleVariableByName("limit"), session.vm().mirrorOf(0L));
        session.detach();
        run.expect("exit status", 0, session.debuggee().process().awaitExit());
    }

    @Scenario(compared = false)
    public static void returnFromASuspension(Run run) throws Exception {
        Session session = startHot(run);
        ThreadReference main = session.thread("main");
        suspendInLoop(session, main);
        if (main.frameCount() > 2) {
            main.popFrames(main.frame(main.frameCount() - 3));
        }
        main.forceEarlyReturn(session.vm().mirrorOf(-7L));
        session.detach();
        session.debuggee().expectEnd(0, "warm\n-7\n");
    }

    /** The loop and its callees are one optimised unit when each of these requests comes. */
    @Scenario(compared = false)
    public static void insideInlinedCode(Run run) throws Exception {
        Session session = startHot(run, "-XX:+Rewind", "-XX:+PrintCompilation");
        ThreadReference main = session.thread("main");
        run.expectContains("the compiler", "compiled targets.Hot::spin (optimised",
                session.debuggee().process().output());
        while (local(suspendInLoop(session, main), "count") < 1_000_000) session.vm().resume();
        session.runToMethod(Hot.class.getName(), "setValue");
        run.expect("the argument", "101", Describe.value(session.local("next")));
        long count = local(main.frame(1), "count");
        run.expect("the sum", 2 * count, local(main.frame(1), "sum"));
        Time.backward(session);
        session.runToMethod(Hot.class.getName(), "two");
        run.expect("a round earlier", count - 1, local(main.frame(1), "count"));
        Time.forward(session);
        session.detach();
    }

    @Scenario(compared = false)
    public static void swapOfAnInlinedMethod(Run run) throws Exception {
        Session session = startHot(run);
        ThreadReference main = session.thread("main");
        suspendInLoop(session, main);
        HotSwap.swap(session, Hot.class, "return 2;", "throw new IllegalStateException(\"swapped\");");
        session.detach();
        run.expectContains("the output", "swapped", session.debuggee().awaitOutput());
    }

    private static Session startHot(Run run, String... options) throws Exception {
        Launch launch = Launch.of(run, Hot.class).options(options);
        if (run.vm() == Vm.VITRO) launch.options("-XX:CompileAfter=1000");
        Session session = Session.start(launch);
        session.vm().resume();
        session.debuggee().process().await("warm\n");
        return session;
    }

    private static StackFrame suspendInLoop(Session session, ThreadReference main)
            throws Exception {
        while (true) {
            session.vm().suspend();
            StackFrame frame = main.frame(Math.max(0, main.frameCount() - 2));
            boolean isInSpin = frame.location().method().name().equals("spin");
            if (isInSpin && frame.visibleVariableByName("count") != null) {
                return frame;
            }
            session.vm().resume();
        }
    }

    private static long local(StackFrame frame, String name) throws Exception {
        return ((LongValue) frame.getValue(frame.visibleVariableByName(name))).value();
    }

    private static EventRequest breakpointIn(Session session, Class<?> target, String name)
            throws InterruptedException {
        ReferenceType type = session.type(target);
        Method method = Session.method(type, name);
        return session.requests().createBreakpointRequest(method.location());
    }
}
