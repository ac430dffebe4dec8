// Serves one bucket with the storage emulator of firebase-tools, whose own command would want the network.
// Usage: NODE_PATH=.../firebase-tools/lib/emulator node gcs-emulator.js HOST PORT BUCKET
const { StorageEmulator } = require("storage");
const { createApp } = require("storage/server");
const { EmulatorRegistry } = require("registry");

const [host, port, bucket] = process.argv.slice(2);
const projectId = "demo-octa";
const emulator = new StorageEmulator({ projectId, host, port: Number(port), rules: [] });
EmulatorRegistry.set("storage", emulator);
emulator.adminStorageLayer.createBucket(bucket);
createApp(projectId, emulator).then((app) => app.listen(Number(port), host));
