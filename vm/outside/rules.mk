LIBRARIES += -lzstd -lz
BUILD_PACKAGES += libzstd-dev zlib1g-dev
