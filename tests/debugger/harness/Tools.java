package harness;

import java.util.ArrayList;
import java.util.List;

/** Runs the JDK's tools on HotSpot, and returns what they print. */
public final class Tools {
    private Tools() {}

    public static String run(Run run, String tool, Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(Places.jdkTool(tool)));
        Vm.HOTSPOT.command().stream().skip(1).forEach(option -> command.add("-J" + option));
        for (Object argument : arguments) command.add(argument.toString());
        Child child = Child.start(run, command);
        child.awaitExit();
        return child.output();
    }

    public static String jcmd(Debuggee target, String command) throws Exception {
        return run(target.run(), "jcmd", target.process().pid(), command);
    }
}
