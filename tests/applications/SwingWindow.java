// wrapper: xvfb-run --auto-servernum
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JTable;
import javax.swing.SwingUtilities;

/** A window opens on an X server, takes a real click, and paints the same pixels. */
public class SwingWindow {
    private static final CountDownLatch OPENED = new CountDownLatch(1);
    private static final CountDownLatch CLICKED = new CountDownLatch(1);
    private static JFrame frame;
    private static JButton button;
    private static JTable table;

    static void open() {
        table = new JTable(
                new Object[][] {{"déjà", 1}, {"vu", 2.5}}, new Object[] {"Word", "Size"});
        button = new JButton("Paint");
        button.addActionListener(event -> {
            table.setBackground(Color.ORANGE);
            CLICKED.countDown();
        });
        frame = new JFrame("Test");
        frame.add(table, BorderLayout.CENTER);
        frame.add(button, BorderLayout.SOUTH);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowOpened(WindowEvent event) {
                OPENED.countDown();
            }
        });
        frame.pack();
        frame.setVisible(true);
    }

    static void printPixelsAndClose() {
        int width = table.getWidth();
        int height = table.getHeight();
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        table.paint(image.getGraphics());
        int[] pixels = image.getRGB(0, 0, width, height, null, 0, width);
        System.out.printf(
                "%dx%d, corner %x, all %x%n", width, height, pixels[0], Arrays.hashCode(pixels));
        frame.dispose();
    }

    public static void main(String[] arguments) throws Exception {
        SwingUtilities.invokeAndWait(SwingWindow::open);
        OPENED.await();
        Robot robot = new Robot();
        robot.waitForIdle();
        Point corner = button.getLocationOnScreen();
        robot.mouseMove(corner.x + button.getWidth() / 2, corner.y + button.getHeight() / 2);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        CLICKED.await();
        SwingUtilities.invokeAndWait(SwingWindow::printPixelsAndClose);
    }
}
