package targets;

/** A thread from before its start until after its end, and the ways in which a program ends. */
public final class Lives {
    private Lives() {}

    static final class Worker extends Thread {
        Worker(String name) {
            super(name);
        }

        @Override
        public void run() {
            System.out.println(getName()); // @work
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread worker = new Worker("worker é\uD83D\uDE00");
        Runtime.getRuntime().addShutdownHook(new Worker("hook"));
        worker.start(); // @unborn
        worker.join();
        switch (arguments.length == 0 ? "return" : arguments[0]) { // @ended
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> throw new IllegalStateException();
            default -> System.out.println("returning");
        }
    }

    static String whoAmI() {
        return Thread.currentThread().getName();
    }
}
