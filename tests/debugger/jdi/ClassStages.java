package jdi;

import com.sun.jdi.ArrayReference;
import com.sun.jdi.ClassObjectReference;
import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.InvocationException;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.Value;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.request.ClassPrepareRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.List;
import java.util.concurrent.Callable;
import targets.Stages;

/** What a debugger can see of a class, and do with it, before it is ready. */
public final class ClassStages {
    private static final String NESTED = Stages.class.getName() + "$";

    private ClassStages() {}

    @Scenario
    public static void knownFromTheStart(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Stages.class));
        for (Class<?> type : List.of(Exception.class, RuntimeException.class,
                     NullPointerException.class, StackOverflowError.class, Boolean.class,
                     Double.class, StringBuilder.class, Object[].class, long[].class)) {
            run.expect(
                    type.getTypeName(), 1, session.vm().classesByName(type.getTypeName()).size());
        }
        List<ReferenceType> visible = session.type(Stages.class).classLoader().visibleClasses();
        for (Class<?> type :
                List.of(Thread.class, Class.class, ThreadGroup[].class, boolean[].class)) {
            run.check(
                    "visible", visible.containsAll(session.vm().classesByName(type.getTypeName())));
        }
    }

    @Scenario
    public static void atPreparation(Run run) throws Exception {
        Session session = Session.startAt(run, Stages.class, "start");
        session.enable(session.breakpoint(Stages.class, "end"));
        ClassPrepareRequest request = session.requests().createClassPrepareRequest();
        request.addClassFilter(NESTED + "*");
        session.enable(request);
        for (Event event;
                (event = session.resume().eventIterator().next()) instanceof ClassPrepareEvent;) {
            ReferenceType type = ((ClassPrepareEvent) event).referenceType();
            noteType(run, type);
            session.noteStack();
        }
        session.finish();
    }

    @Scenario
    public static void invokedAtItsPreparation(Run run) throws Exception {
        Session session = Session.startAt(run, Stages.class, "start");
        ClassType type = (ClassType) session.type(NESTED + "Derived");
        ObjectReference made =
                type.newInstance(session.thread(), Session.method(type, "<init>"), List.of(), 0);
        run.expect("answer", "42", Describe.value(session.call(made, "answer")));
        noteType(run, type);
        session.finish();
    }

    @Scenario
    public static void watchedFromPreparation(Run run) throws Exception {
        Session session = Session.startAt(run, Stages.class, "start");
        for (String name : List.of("Marked", "Base", "Derived")) {
            for (Field field : session.type(NESTED + name).fields()) {
                session.enable(session.requests().createAccessWatchpointRequest(field));
                session.enable(session.requests().createModificationWatchpointRequest(field));
            }
        }
        session.noteEventsUntil(Stages.class, "end");
        session.finish();
    }

    @Scenario
    public static void throughClassObjects(Run run) throws Exception {
        Session session = Session.startAt(run, Stages.class, "end");
        ObjectReference classes = (ObjectReference) session.staticValue(Stages.class, "classes");
        for (Value mirror : ((ArrayReference) session.call(classes, "toArray")).getValues()) {
            noteType(run, ((ClassObjectReference) mirror).reflectedType());
        }
        run.note("nested",
                session.type(Stages.class)
                        .nestedTypes()
                        .stream()
                        .map(ReferenceType::name)
                        .sorted()
                        .toList());
        session.finish();
    }

    @Scenario
    public static void invokingUnready(Run run) throws Exception {
        Session session = Session.startAt(run, Stages.class, "end");
        run.expect("initialised first", "11",
                Describe.value(session.callStatic(NESTED + "OnlyLinked", "next")));
        for (String name : List.of("Unfinished", "Failed")) {
            ClassType type = (ClassType) session.type(NESTED + name);
            try {
                type.newInstance(session.thread(), Session.method(type, "<init>"), List.of(), 0);
                run.fail(name + " was instantiated");
            } catch (InvocationException thrown) {
                run.note(name, Describe.value(thrown.exception()));
            }
        }
        ObjectReference numbers = session.object("numbers");
        ClassType object = session.type(Object.class);
        for (String name : List.of("clone", "getClass")) {
            Method method = Session.method(object, name);
            Value result = numbers.invokeMethod(session.thread(), method, List.of(), 0);
            run.note(name, Describe.value(result));
        }
        ClassType mirror = session.type(Class.class);
        Method forName =
                mirror.concreteMethodByName("forName", "(Ljava/lang/String;)Ljava/lang/Class;");
        List<Value> name = List.of(session.vm().mirrorOf(NESTED + "Base"));
        Value found = mirror.invokeMethod(session.thread(), forName, name, 0);
        run.note("in the caller's loader", Describe.value(found));
        session.finish();
    }

    private static void noteType(Run run, ReferenceType type) {
        run.note(type.signature(),
                List.of(type.isVerified(), type.isPrepared(), type.isInitialized(),
                        type.failedToInitialize(), type.modifiers(),
                        Describe.value(type.classLoader())));
        run.note("  module", answer(() -> type.module().name()));
        run.note("  source", answer(type::sourceName));
        run.note("  methods", answer(() -> type.methods().size()));
        run.note("  statics", answer(() -> Describe.values(
                type.fields().stream().filter(Field::isStatic).map(type::getValue).toList())));
    }

    private static Object answer(Callable<Object> question) {
        try {
            return question.call();
        } catch (Exception refusal) {
            return refusal.getClass().getSimpleName();
        }
    }
}
