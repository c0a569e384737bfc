// classpath: /usr/share/java/asm.jar
// run: -- 1 3000

import java.io.IOException;
import java.util.List;
import java.util.Random;

/**
 * Damages valid class files at random, and prints whether each is then accepted, and if not,
 * why. The arguments are the first seed and the count; a third adds the messages.
 */
public class DamagedClasses {
    public static void main(String[] args) throws IOException {
        List<byte[]> samples = SampleClasses.all();
        int first = Integer.parseInt(args[0]);
        for (int seed = first; seed < first + Integer.parseInt(args[1]); seed++) {
            byte[] file = samples.get(seed % samples.size()).clone();
            String damage = damage(file, new Random(seed * 0x9e3779b97f4a7c15L));
            System.out.println(seed + " " + damage + ": " + verdict(file, args.length > 2));
        }
    }

    /** Half of the damage is in a file's second half, where the code is. */
    static String damage(byte[] file, Random random) {
        int at = random.nextInt(random.nextBoolean() ? 0 : file.length / 2, file.length);
        file[at] = (byte) switch (random.nextInt(5)) {
            case 0 -> file[at] + 1;
            case 1 -> file[at] - 1;
            case 2 -> file[at] ^ 1 << random.nextInt(8);
            case 3 -> file[random.nextInt(file.length)];
            default -> random.nextInt(256);
        };
        return "byte " + at + " = " + (file[at] & 0xff);
    }

    static String verdict(byte[] file, boolean withMessage) {
        Class<?> defined = null;
        try {
            defined = new Assembled("").define(null, file);
            // This links the class, and runs none of its code.
            defined.getConstructors();
            return "accepted";
        } catch (LinkageError | SecurityException e) {
            // Of two faults in one file, a VM may find either first.
            if (defined == null && !withMessage) {
                return "not defined";
            }
            String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            return e.getClass().getSimpleName() + (withMessage ? ": " + message : "");
        }
    }
}
