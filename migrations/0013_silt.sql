-- Whether a flood has covered the tile since its last harvest.
ALTER TABLE thing ADD COLUMN soil_has_silt INTEGER NOT NULL DEFAULT 0;
