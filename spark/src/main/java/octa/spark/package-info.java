/** A Spark driver that runs the shards of a comparison. It knows octa only by its command line. */
package octa.spark;
