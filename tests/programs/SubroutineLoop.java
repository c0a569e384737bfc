// classpath: /usr/share/java/asm.jar
/** A loop whose only backward branch is a jsr lets other threads run, as any other loop does. */
public class SubroutineLoop {
    public static volatile boolean isLooping;
    public static volatile boolean mustEnd;

    public static void main(String[] arguments) {
        new Thread(() -> {
            while (!isLooping) Thread.yield();
            mustEnd = true;
        }).start();
        Assembled.run("the loop", "version 49", "()I", """
                goto test, again:, pop, test:
                iconst_1, putstatic SubroutineLoop.isLooping Z
                getstatic SubroutineLoop.mustEnd Z, ifne end, jsr again
                end:, iconst_1, ireturn""");
    }
}
