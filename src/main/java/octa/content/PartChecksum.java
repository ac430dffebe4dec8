package octa.content;

import java.util.HexFormat;
import octa.storage.model.Checksum;

/** Computes what S3 records for a multipart upload: the checksum of the parts' checksums. */
final class PartChecksum implements RunningChecksum {
    private final Checksum.Algorithm algorithm;
    private final long partSize;
    private final RunningChecksum whole;
    private RunningChecksum part;
    private long inPart;

    PartChecksum(Checksum.Algorithm algorithm, long partSize) {
        this.algorithm = algorithm;
        this.partSize = partSize;
        this.whole = RunningChecksum.of(algorithm);
        this.part = RunningChecksum.of(algorithm);
    }

    @Override
    public void add(byte[] bytes, int offset, int count) {
        for (int done = 0; done < count; ) {
            if (inPart == partSize) {
                endPart();
            }
            int taken = (int) Math.min(count - done, partSize - inPart);
            part.add(bytes, offset + done, taken);
            inPart += taken;
            done += taken;
        }
    }

    private void endPart() {
        byte[] value = HexFormat.of().parseHex(part.finish());
        whole.add(value, 0, value.length);
        part = RunningChecksum.of(algorithm);
        inPart = 0;
    }

    @Override
    public String finish() {
        endPart();
        return whole.finish();
    }
}
