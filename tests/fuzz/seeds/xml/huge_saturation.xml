<Scene>
  <!-- One of each kind of element. -->
  <BackgroundColor>-1e17 20 30</BackgroundColor>
  <MaxRecursionDepth>3</MaxRecursionDepth>
  <ShadowRayEpsilon>1e-3</ShadowRayEpsilon>
  <Cameras>
    <Camera id="1"  >
    <Position>0 1 7</Position> <Gaze>0 -0.1 -1</Gaze> <Up>0 1 0</Up>
      <NearPlane>-0.6 0.6 -0.4 0.4</NearPlane> <NearDistance>1</NearDistance>
      <ApertureSize>0.1</ApertureSize> <FocusDistance>7</FocusDistance> <NumSamples>4</NumSamples>
      <ImageResolution>36 24</ImageResolution> <ImageName>front.png</ImageName>
    </Camera>
    <Camera id="2" type="lookAt" handedness="left">
      <Position>4 3 5</Position> <GazePoint>1 0 0</GazePoint> <Up>0 1 0</Up>
      <FovY>45</FovY> <NearDistance>2</NearDistance>
      <ImageResolution>16 12</ImageResolution> <ImageName>side.exr</ImageName>
      <Tonemap>
        <TMO>Photographic</TMO> <TMOOptions>0.18 1</TMOOptions> <Saturation>1e160</Saturation> <Gamma>2.2</Gamma>
      </Tonemap>
    </Camera>
  </Cameras>
  <Lights>
    <AmbientLight>20 20 20</AmbientLight>
    <PointLight id="1"><Position>3 4 4</Position><Intensity>3000 3000 2500</Intensity></PointLight>
    <DirectionalLight id="1"><Direction>1 -1 -1</Direction><Radiance>40 40 60</Radiance></DirectionalLight>
    <SpotLight id="1">
      <Position>0 5 0</Position> <Direction>90 -1 0</Direction> <Intensity>2000 900 900</Intensity>
      <CoverageAngle>50</CoverageAngle> <FalloffAngle>20</FalloffAngle>
    </SpotLight>
    <AreaLight id="1">
      <Position>-3 3 3</Position> <Normal>1 -1 -1</Normal> <Size>2</Size> <Radiance>200 300 200</Radiance>
    </AreaLight>
  </Lights>
  <BRDFs>
    <ModifiedPhong id="1" zormalized="true"><Exponent>20</Exponent></ModifiedPhong>
    <TorranceSparrow id="2" kdfresnel="true"><Exponent>40</Exponent></TorranceSparrow>
  </BRDFs>
  <Materials>
    <Material id="1" type="mirror" degamma="true" BRDF="1">
      <AmbientReflectance>1 1 1</AmbientReflectance> <DiffuseReflectance>0.8 0.5 0.3</DiffuseReflectance>
      <SpecularReflectance>0.3 0.3 0.3</SpecularReflectance> <MirrorReflectance>0.3 0.3 0.4</MirrorReflectance>
      <Roughness>0.1</Roughness>
    </Material>
    <Material id="2" type="conductor" BRDF="2">
      <SpecularReflectance>0.5 1 1</SpecularReflectance> <MirrorReflectance>1 0.8 0.5</MirrorReflectance>
      <RefractionIndex>0.4</RefractionIndex> <AbsorptionIndex>2.8</AbsorptionIndex>
    </Material>
    <Material id="3" type="dielectric">
      <PhongExponent>9</PhongExponent> <RefractionIndex>1.5</RefractionIndex>
      <AbsorptionCoefficient>0.3 0 0.3</AbsorptionCoefficient>
    </Material>
  </Materials>
  <Textures>
    <Images><Image id="1">tiles.ppm</Image></Images>
    <TextureMap id="1" type="image">
      <ImageId>1</ImageId> <DecalMode>blend_kd</DecalMode> <Interpolation>bilinear</Interpolation>
      <Normalizer>835</Normalizer>
    </TextureMap>
    <TextureMap id="2" type="perlin">
      <DecalMode>bump_normal</DecalMode> <NoiseScale>3</NoiseScale> <NoiseConversion>absval</NoiseConversion>
      <BumpFactor>0.2</BumpFactor>
    </TextureMap>
    <TextureMap id="3" type="checkerboard">
      <DecalMode>replace_kd</DecalMode> <Scale>2</Scale> <Offset>0.1</Offset>
      <BlackColor>0.1 0.1 0.1</BlackColor> <WhiteColor>1 1 1</WhiteColor>
    </TextureMap>
    <TextureMap id="4" type="image"><ImageId>1</ImageId><DecalMode>replace_background</DecalMode></TextureMap>
    <TextureMap id="5" type="image"><ImageId>1</ImageId><DecalMode>replace_normal</DecalMode></TextureMap>
  </Textures>
  <Transformations>
    <Translation id="1">1.5 0 0</Translation>
    <Scaling id="1">-1 2 1</Scaling>
    <Rotation id="1">25 0 1 1</Rotation>
    <Composite id="1">1 0 0 -2  0 1 0.2 1  0 0 1 -1  0 0 0 1</Composite>
  </Transformations>
  <VertexData>-4 -1 3  4 -1 3  4 -1 -3  -4 -1 -3  0 0 0  0 3 -3</VertexData>
  <TexCoordData>0 0  3 0  3 2  0 2  0 0  1 1</TexCoordData>
  <Objects>
    <Mesh id="1" shadingMode="smooth">
      <Material>1</Material> <Textures>1 2</Textures>
      <Faces vertexOffset="1" textureOffset="1">0 1 2  0 2 3</Faces>
    </Mesh>
    <Mesh id="2">
      <Material>1</Material> <Textures>5</Textures> <Faces plyFile="ply/text.ply"/>
      <Transformations>s1 r1 t1</Transformations>
    </Mesh>
    <MeshInstance id="3" baseMeshId="2" resetTransform="false">
      <Material>2</Material> <Transformations>c1</Transformations> <MotionBlur>0 0.3 0</MotionBlur>
    </MeshInstance>
    <Triangle id="1"><Material>1</Material><Textures>3</Textures><Indices>4 3 6</Indices></Triangle>
    <Sphere id="1"><Material>3</Material><Textures>2</Textures><Center>5</Center><Radius>0.9</Radius></Sphere>
  </Objects>
</Scene>
