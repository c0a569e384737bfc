# The real programs that these tests run.

TEST_PACKAGES += ecj groovy junit4 junit5 libclojure-java libh2-java librhino-java \
	libjakarta-annotation-api-java libtomcat10-embed-java libxerial-sqlite-jdbc-java maven \
	fonts-dejavu-core openjdk-17-jre xauth xvfb

# The real Java agents.
TEST_PACKAGES += libasm-java libbyte-buddy-java libjacoco-java libmockito-java unzip
