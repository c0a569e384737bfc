package jdi;

import com.sun.jdi.ArrayReference;
import com.sun.jdi.Field;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.request.ClassUnloadRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import harness.Run;
import harness.Scenario;
import java.util.List;
import targets.Garbage;

/** Object ids across collections, and the questions of a memory view. */
public final class Memory {
    private Memory() {}

    @Scenario(eclipse = true)
    public static void idsAcrossCollections(Run run) throws Exception {
        Session session = Session.startAt(run, Garbage.class, "built");
        Field number = session.type(Garbage.Node.class).fieldByName("number");
        ObjectReference kept = (ObjectReference) session.staticValue(Garbage.class, "kept");
        ArrayReference dropped = (ArrayReference) session.staticValue(Garbage.class, "dropped");
        ObjectReference pinned = (ObjectReference) dropped.getValue(0);
        ObjectReference loose = (ObjectReference) dropped.getValue(1);
        pinned.disableCollection();
        session.runTo(Garbage.class, "collected");
        run.check("the same id", kept.equals(session.staticValue(Garbage.class, "kept")));
        run.expect("pinned", "2", Describe.value(pinned.getValue(number)));
        run.expect("loose is collected", true, loose.isCollected());
        run.expect("reading it", "ObjectCollectedException",
                Session.outcome(() -> loose.getValue(number)));
        pinned.enableCollection();
        session.runTo(Garbage.class, "end");
        run.expect("unpinned is collected", true, pinned.isCollected());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void instancesAndReferrers(Run run) throws Exception {
        Session session = Session.startAt(run, Garbage.class, "built");
        ReferenceType node = session.type(Garbage.Node.class);
        ObjectReference kept = (ObjectReference) session.staticValue(Garbage.class, "kept");
        run.expect("count", 4L, session.vm().instanceCounts(List.of(node))[0]);
        run.expect("instances", 4, node.instances(0).size());
        run.expect("at most two", 2, node.instances(2).size());
        run.note("referrers",
                kept.referringObjects(0).stream().map(Describe::value).sorted().toList());
        run.expect("at most one", 1, kept.referringObjects(1).size());
        session.finish();
    }

    @Scenario
    public static void onlyReachableInstancesCount(Run run) throws Exception {
        Session session = Session.startAt(run, Garbage.class, "built");
        session.step(StepRequest.STEP_OVER);
        ReferenceType node = session.type(Garbage.Node.class);
        run.expect("count", 1L, session.vm().instanceCounts(List.of(node))[0]);
        session.finish();
    }

    /** Not compared, since HotSpot may hold the event back until some later one. */
    @Scenario(compared = false, eclipse = true)
    public static void classUnload(Run run) throws Exception {
        Session session = Session.startAt(run, Garbage.class, "collected");
        ClassUnloadRequest unload = session.requests().createClassUnloadRequest();
        unload.addClassFilter("targets.*");
        unload.setSuspendPolicy(EventRequest.SUSPEND_NONE);
        session.enable(unload);
        session.enable(session.breakpoint(Garbage.class, "end"));
        run.expect("event", "ClassUnload targets.Garbage$Transient",
                Describe.events(session.resume()));
        session.next();
        run.expect(
                "classes left", 0, session.vm().classesByName("targets.Garbage$Transient").size());
        session.finish();
    }
}
