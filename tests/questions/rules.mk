# The service that the questions are tried on.
TEST_PACKAGES += libh2-java libjackson2-databind-java libtomcat10-embed-java
