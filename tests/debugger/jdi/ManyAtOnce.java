package jdi;

import static com.sun.jdi.ClassType.INVOKE_SINGLE_THREADED;

import com.sun.jdi.ClassType;
import com.sun.jdi.Method;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import harness.Run;
import harness.Scenario;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import targets.Swarm;

/** Threads that stop side by side. None of their events may be lost, or taken for another's. */
public final class ManyAtOnce {
    private ManyAtOnce() {}

    @Scenario(eclipse = true)
    public static void invokeAndWriteInEach(Run run) throws Exception {
        Session session = start(run, EventRequest.SUSPEND_EVENT_THREAD);
        ClassType type = session.type(Swarm.class);
        Method whoAmI = Session.method(type, "whoAmI");
        for (int hit = 0; hit < Swarm.THREADS * Swarm.ROUNDS; hit++) {
            EventSet events = session.await();
            ThreadReference thread = session.thread();
            var name = type.invokeMethod(thread, whoAmI, List.of(), INVOKE_SINGLE_THREADED);
            run.check("its own name", Describe.value(name).contains(thread.name()));
            StackFrame frame = thread.frame(0);
            frame.setValue(frame.visibleVariableByName("share"), session.vm().mirrorOf(2));
            events.resume();
        }
        session.next();
        session.detach();
        session.debuggee().expectEnd(0, 2 * Swarm.THREADS * Swarm.ROUNDS + "\n");
    }

    @Scenario
    public static void stepInEach(Run run) throws Exception {
        Session session = start(run, EventRequest.SUSPEND_ALL);
        Map<String, Integer> steps = new TreeMap<>();
        for (int stop = 0; stop < 2 * Swarm.THREADS * Swarm.ROUNDS; stop++) {
            EventSet events = session.await();
            if (events.eventIterator().next() instanceof StepEvent step) {
                String place = step.thread().name() + " at " + Describe.location(step.location());
                steps.merge(place, 1, Integer::sum);
                session.requests().deleteEventRequest(step.request());
            } else {
                session.enable(session.requests().createStepRequest(
                        session.thread(), StepRequest.STEP_LINE, StepRequest.STEP_OVER));
            }
            events.resume();
        }
        steps.forEach(run::note);
        session.next();
        session.finish();
    }

    private static Session start(Run run, int policy) throws Exception {
        Session session = Session.startAt(run, Swarm.class, "start");
        BreakpointRequest hits = session.breakpoint(Swarm.class, "hit");
        hits.setSuspendPolicy(policy);
        session.enable(hits);
        session.enable(session.breakpoint(Swarm.class, "end"));
        session.vm().resume();
        return session;
    }
}
