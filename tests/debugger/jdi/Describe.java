package jdi;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.ArrayReference;
import com.sun.jdi.ClassObjectReference;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.event.AccessWatchpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.ClassUnloadEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.ExceptionEvent;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.MethodExitEvent;
import com.sun.jdi.event.ModificationWatchpointEvent;
import com.sun.jdi.event.MonitorContendedEnterEvent;
import com.sun.jdi.event.MonitorContendedEnteredEvent;
import com.sun.jdi.event.MonitorWaitEvent;
import com.sun.jdi.event.MonitorWaitedEvent;
import com.sun.jdi.event.ThreadDeathEvent;
import com.sun.jdi.event.ThreadStartEvent;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** JDI's mirrors as text that holds no id, and so is the same on both VMs. */
public final class Describe {
    private Describe() {}

    public static String value(Value value) {
        if (value instanceof StringReference string) {
            return '"' + string.value() + '"';
        } else if (value instanceof ThreadReference thread) {
            return "thread " + thread.name();
        } else if (value instanceof ClassObjectReference mirror) {
            return "class " + mirror.reflectedType().name();
        } else if (value instanceof ArrayReference array) {
            return values(array.length() == 0 ? List.of() : array.getValues());
        } else if (value instanceof ObjectReference object) {
            return "a " + object.referenceType().name();
        }
        return String.valueOf(value);
    }

    public static String values(Collection<? extends Value> values) {
        return values.stream().map(Describe::value).toList().toString();
    }

    /** Class, method and line. */
    public static String line(Location location) {
        String type = location.declaringType().name().replace("targets.", "");
        return type + "." + location.method().name() + ":" + location.lineNumber();
    }

    public static String location(Location location) {
        if (location == null) {
            return "nowhere";
        }
        return location.method().isNative() ? line(location)
                                            : line(location) + "@" + location.codeIndex();
    }

    /** The variables in scope, in the order of their names. */
    public static String variables(StackFrame frame) {
        try {
            return frame.visibleVariables().stream()
                    .sorted(Comparator.comparing(LocalVariable::name))
                    .map(variable -> variable.name() + "=" + value(frame.getValue(variable)))
                    .collect(Collectors.joining(" "));
        } catch (AbsentInformationException absent) {
            return "(no variable table)";
        }
    }

    public static String events(EventSet events) {
        return events.stream().map(Describe::event).collect(Collectors.joining(" + "));
    }

    public static String event(Event event) {
        String kind = event.getClass().getSimpleName().replace("EventImpl", "");
        if (event instanceof LocatableEvent located) {
            kind += " in " + located.thread().name() + " at " + location(located.location());
        }
        return (kind + " " + details(event)).strip();
    }

    private static String details(Event event) {
        if (event instanceof ExceptionEvent thrown) {
            return value(thrown.exception()) + " caught at " + location(thrown.catchLocation());
        } else if (event instanceof MethodExitEvent exit) {
            return "returns " + value(exit.returnValue());
        } else if (event instanceof ModificationWatchpointEvent write) {
            return write.field().name() + " of " + value(write.object()) + " from "
                    + value(write.valueCurrent()) + " to " + value(write.valueToBe());
        } else if (event instanceof AccessWatchpointEvent read) {
            return read.field().name() + " of " + value(read.object());
        } else if (event instanceof ClassPrepareEvent prepare) {
            return prepare.referenceType().name() + " in " + prepare.thread().name();
        } else if (event instanceof ClassUnloadEvent unload) {
            return unload.className();
        } else if (event instanceof ThreadStartEvent start) {
            return start.thread().name();
        } else if (event instanceof ThreadDeathEvent death) {
            return death.thread().name();
        }
        return monitorDetails(event);
    }

    private static String monitorDetails(Event event) {
        if (event instanceof MonitorContendedEnterEvent enter) {
            return value(enter.monitor());
        } else if (event instanceof MonitorContendedEnteredEvent entered) {
            return value(entered.monitor());
        } else if (event instanceof MonitorWaitEvent wait) {
            return value(wait.monitor()) + " for " + wait.timeout();
        } else if (event instanceof MonitorWaitedEvent waited) {
            return value(waited.monitor()) + (waited.timedout() ? " timed out" : " woken");
        }
        return "";
    }
}
