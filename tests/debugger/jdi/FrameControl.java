package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.ObjectReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.request.MethodExitRequest;
import harness.Run;
import harness.Scenario;
import java.util.List;
import targets.Redo;

/** Popping frames, and returning early. */
public final class FrameControl {
    private FrameControl() {}

    @Scenario(eclipse = true)
    public static void popOne(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "return");
        session.setLocal("number", session.vm().mirrorOf(50));
        session.thread().popFrames(session.frame());
        session.noteStack();
        session.step(STEP_INTO);
        session.noteStack();
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void popReleasesMonitors(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "return");
        ThreadReference thread = session.thread();
        run.expect("monitors before", 1, thread.ownedMonitors().size());
        thread.popFrames(thread.frame(1));
        ObjectReference lock = (ObjectReference) session.staticValue(Redo.class, "LOCK");
        run.expect("owner after", null, lock.owningThread());
        session.noteStack();
        session.runTo(Redo.class, "inner");
        session.noteStack();
        session.finish();
    }

    @Scenario
    public static void popRefusals(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "after");
        ThreadReference thread = session.thread();
        run.note("the last frame", Session.outcome(() -> thread.popFrames(thread.frame(0))));
        session.runTo(Redo.class, "greeting");
        run.note("called by native code", Session.outcome(() -> thread.popFrames(thread.frame(0))));
        session.noteStack();
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void forceReturn(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "outer");
        session.thread().forceEarlyReturn(session.vm().mirrorOf(7L));
        session.step(STEP_INTO);
        run.expect("monitors", 0, session.thread().ownedMonitors().size());
        session.step(STEP_OVER);
        session.noteStack();
        session.finish();
    }

    @Scenario
    public static void forceReturnOfEachType(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "after");
        VirtualMachine vm = session.vm();
        List<String> methods = List.of("greeting", "truth", "letter", "precise");
        for (String method : methods) {
            session.runToMethod(Redo.class.getName(), method);
            List<Value> results = List.of(
                    vm.mirrorOf("forced"), vm.mirrorOf(false), vm.mirrorOf('字'),
                    vm.mirrorOf(-2.5));
            session.thread().forceEarlyReturn(results.get(methods.indexOf(method)));
            MethodExitRequest exit = session.requests().createMethodExitRequest();
            exit.addClassFilter(Redo.class.getName());
            session.resumeWith(exit);
        }
        session.finish();
    }
}
