package jdi;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.VirtualMachineManager;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import harness.Client;
import harness.Debuggee;
import java.io.IOException;
import java.util.Map;

/** Attaches through either implementation of JDI. */
final class Connectors {
    /** Eclipse gives a reply 3 seconds, which a busy test machine could miss. */
    private static final int ECLIPSE_TIMEOUT_MILLISECONDS = 120_000;

    private Connectors() {}

    static VirtualMachine attach(Client client, int port)
            throws IOException, IllegalConnectorArgumentsException {
        AttachingConnector connector = manager(client).attachingConnectors().stream()
                .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue(Debuggee.LOOPBACK);
        arguments.get("port").setValue(Integer.toString(port));
        VirtualMachine vm = connector.attach(arguments);
        if (vm instanceof org.eclipse.jdi.VirtualMachine eclipse) {
            eclipse.setRequestTimeout(ECLIPSE_TIMEOUT_MILLISECONDS);
        }
        return vm;
    }

    private static VirtualMachineManager manager(Client client) {
        return switch (client) {
            case JDK -> Bootstrap.virtualMachineManager();
            case ECLIPSE -> new org.eclipse.jdi.internal.VirtualMachineManagerImpl();
        };
    }
}
