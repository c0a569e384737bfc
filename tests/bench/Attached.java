import com.sun.jdi.event.VMDeathEvent;

/** Runs DebugCost's work under a debugger that only watches. Usage: Attached JAVA_COMMAND. */
public class Attached {
    /** Prints "work milliseconds", for the best of several goes. */
    public static class Target {
        private static final int GOES = 10;

        public static void main(String[] args) {
            long best = Long.MAX_VALUE;
            for (int go = 0; go < GOES; go++) {
                long start = System.nanoTime();
                DebugCost.Target.work(new DebugCost.Target.Cell());
                best = Math.min(best, System.nanoTime() - start);
            }
            System.out.println("work " + best / 1e6);
        }
    }

    public static void main(String[] args) throws Exception {
        DebugCost run = new DebugCost(args[0], Target.class.getName());
        run.vm.eventQueue().remove(); // VM start
        run.resumeUntil(VMDeathEvent.class);
    }
}
