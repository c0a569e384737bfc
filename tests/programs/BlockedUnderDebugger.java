// javac: ${tests}/programs/BlockingCalls.java ${tests}/programs/JniThreads.java
// preload: libslowlookup.so
// skip: exact replay
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import java.io.BufferedReader;
import java.util.List;
import java.util.Map;

/** Whenever a thread of those two tests waits, a debugger stops the program and looks at it. */
public class BlockedUnderDebugger {
    static VirtualMachine attach(String listening) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors()
                .stream().filter(each -> each.name().endsWith("SocketAttach")).findAny().get();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(listening.replaceAll("\\D", ""));
        return connector.attach(arguments);
    }

    static void inspect(ThreadReference stopped) throws Exception {
        ThreadReference waiter = (ThreadReference) stopped.frame(0).getArgumentValues().get(0);
        Method isAlive = waiter.referenceType().methodsByName("isAlive").get(0);
        System.out.println(waiter.frame(0).location().method() + ", status " + waiter.status()
                + ", alive " + waiter.invokeMethod(
                        stopped, isAlive, List.of(), ObjectReference.INVOKE_SINGLE_THREADED));
    }

    static void follow(VirtualMachine vm) throws Exception {
        ClassPrepareRequest prepare = vm.eventRequestManager().createClassPrepareRequest();
        prepare.addClassFilter("Blocked");
        prepare.enable();
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof VMDeathEvent) return;
                if (event instanceof BreakpointEvent hit) inspect(hit.thread());
                if (event instanceof ClassPrepareEvent prepared) {
                    Method found = prepared.referenceType().methodsByName("found").get(0);
                    vm.eventRequestManager().createBreakpointRequest(found.location()).enable();
                }
            }
            events.resume();
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (String program : List.of("BlockingCalls", "JniThreads")) {
            Process process = OwnVm.with(
                    "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0",
                    "-Djava.library.path=" + System.getProperty("java.library.path"), program)
                    .redirectErrorStream(true).start();
            BufferedReader output = process.inputReader();
            follow(attach(output.readLine()));
            output.lines().forEach(System.out::println);
            System.out.println("status " + process.waitFor());
        }
    }
}
